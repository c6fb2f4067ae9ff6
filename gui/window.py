"""The main window, which holds the pages and moves between them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.course import files
from engine.course.lessons import LessonFile
from engine.history.profiles import teachers_pin
from engine.history.records import Profile
from engine.paths import PACK_SUFFIX
from engine.wording import tr
from gui.banner import Banner
from gui.layouts import column, row
from gui.models.coach import Coach
from gui.models.preferences import Preferences
from gui.practice.page import PracticePage
from gui.progress.page import ProgressPage
from gui.settings_page import SettingsPage
from gui.sidebar import Sidebar
from gui.teach.page import TeachPage
from gui.welcome.door import Door
from gui.welcome.first_run import FirstRun
from gui.worker import Worker


class Window(QWidget):
    def __init__(self, coach: Coach, preferences: Preferences) -> None:
        super().__init__(windowTitle="Elocute", acceptDrops=True)
        self.coach, self.preferences = coach, preferences
        journal, practice = coach.journal, coach.practice
        self.door, self.first_run = Door(journal), FirstRun(journal, practice)
        self.practice_page, self.progress_page = PracticePage(coach, preferences), ProgressPage(coach)
        self.settings_page = SettingsPage(coach, preferences)
        self.banner = Banner()
        self.teach_page = TeachPage(coach, self.banner)
        self._pages: dict[str, QWidget] = {
            tr("Practise"): self.practice_page,
            tr("Progress"): self.progress_page,
            tr("Teach"): self.teach_page,
            tr("Settings"): self.settings_page,
        }
        self.sidebar, self._stack = Sidebar(coach, list(self._pages)), QStackedWidget()
        self._voices = self.practice_page.offers.voice_bar
        for page in (self.door, self.first_run, *self._pages.values()):
            self._stack.addWidget(page)
        self.setLayout(
            row(self.sidebar, (column(self._voices, (self._stack, 1), self.banner, gap=0), 1), gap=0)
        )
        self.resize(1120, 720)
        self._asked_before = False
        self._listening = False
        self.show_page(self.door)

        self.door.entered.connect(self._enter)
        self.door.newcomer.connect(lambda: self.show_page(self.first_run))
        self.first_run.entered.connect(partial(self._enter, new=True))
        self.first_run.abandoned.connect(lambda: self.show_page(self.door))
        self.sidebar.leaving.connect(self._leave)
        self.sidebar.page_chosen.connect(lambda number: self.show_page(list(self._pages.values())[number]))
        self.settings_page.deleted.connect(self._leave)
        self.settings_page.told.connect(self.banner.tell)
        self.settings_page.model_wanted.connect(self._offer_model)
        coach.began.connect(lambda: self.show_page(self.practice_page))
        coach.finished.connect(
            lambda: self.show_page(self.teach_page if coach.previewing else self.progress_page)
        )
        coach.shelf.added.connect(self._lesson_added)
        self.sidebar.told.connect(self.banner.tell)
        self.door.teacher.connect(self._enter_as_teacher)
        coach.narrator.failed.connect(self.banner.warn)
        practice.sound.playback_failed.connect(self.banner.warn)
        coach.shelf.changed.connect(self._lessons_changed)
        journal.profiles_changed.connect(self._profiles_changed)
        practice.changed.connect(self._mind_microphone)
        for model in (journal, preferences, coach.shelf):
            model.failed.connect(self.banner.warn)
        for number, button in enumerate(self.sidebar.pages, start=1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self.sidebar, button.click)

    @property
    def page(self) -> QWidget | None:
        return self._stack.currentWidget()

    def show_page(self, page: QWidget) -> None:
        if page is self.practice_page:
            self.coach.catch_up()
        else:
            self.coach.practice.sound.stop_playing()
            if self.coach.previewing:
                self.coach.run = self.coach.place = None
        if page is not self.teach_page and not (page is self.practice_page and self.coach.previewing):
            self.teach_page.lock()
        self._stack.setCurrentWidget(page)
        self.sidebar.setVisible(page in self._pages.values())
        for button, own in zip(self.sidebar.pages, self._pages.values(), strict=True):
            button.setChecked(own is page)
        if not (page is self.practice_page and self.sidebar.tree.hasFocus()):
            page.setFocus()
        self._mind_microphone()

    def _enter(self, learner: Profile | None, new: bool = False) -> None:
        self.banner.hide()
        self.coach.journal.sign_in(learner)
        if new:
            self.coach.greet()
        self.show_page(self.practice_page)
        self._lessons_changed()

    def _enter_as_teacher(self) -> None:
        self._enter(None)
        self.show_page(self.teach_page)

    def _lesson_added(self, file: LessonFile) -> None:
        self.banner.tell(tr("“{0}” is added to your lessons.").format(file.lesson.title))
        if self.sidebar.isVisibleTo(self) and not self.coach.practice.holds_take:
            self.coach.open_lesson(file)
        else:
            self.coach.place = (file, 0)

    def _leave(self) -> None:
        self.coach.leave()
        self.banner.hide()
        self.sidebar.tree.collapseAll()
        self.sidebar.tree.scrollToTop()
        self.show_page(self.door)
        self.coach.journal.load_profiles()

    def _profiles_changed(self) -> None:
        if self.page is self.door:
            self.show_page(
                self.door
                if self.coach.journal.profiles or self._asked_before or teachers_pin()
                else self.first_run
            )
        self._asked_before = True

    def _lessons_changed(self) -> None:
        if self.page is self.practice_page:
            self.coach.catch_up()
        if self.sidebar.isVisibleTo(self) and (problems := self.coach.shelf.problems):
            self.banner.warn(" ".join(problems[:3]))

    def _offer_model(self) -> None:
        self.practice_page.offers.offer_model(True)
        self.show_page(self.practice_page)

    def _mind_microphone(self) -> None:
        """It is open only while a page that shows its level is in front."""
        wanted = self.isActiveWindow() and self.page in (
            self.first_run,
            self.practice_page,
            self.settings_page,
        )
        # The editor opens it for itself, to record.
        if wanted != self._listening or not (wanted or self.page is self.teach_page):
            self._listening = wanted
            self.coach.practice.want_microphone(wanted)

    def open_file(self, path: Path) -> None:
        """Whatever was dropped on the window."""
        suffix, teaching = path.suffix.lower(), self.page is self.teach_page and self.teach_page.unlocked
        if suffix == PACK_SUFFIX:
            self.coach.shelf.add_pack(path)
        elif teaching and self.teach_page.desk:
            self.teach_page.desk.open_file(path)
        elif suffix in files.SUFFIXES:
            self.banner.warn(tr("To make a lesson of this file, drop it on the Teach page."))
        elif self.page is self.practice_page:
            self.coach.practice.open_audio(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if len(event.mimeData().urls()) == 1:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        url = event.mimeData().urls()[0]
        self.open_file(Path(url.toLocalFile())) if url.isLocalFile() else self.sidebar.fetch(url.toString())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.ActivationChange:
            self._mind_microphone()

    def closeEvent(self, _: QCloseEvent) -> None:
        self.hide()  # saving, or a stalled download, may take some seconds
        self.practice_page.offers.stop()
        if self.teach_page.desk:
            self.teach_page.desk.close_models()
        self.coach.close()
        self.preferences.close()
        Worker.close_all()
