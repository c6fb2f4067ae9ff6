"""The lesson editor: the list of exercises, and the form of the chosen one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QFileDialog, QListWidget, QMenu, QScrollArea, QWidget

from engine.course.files import SUFFIXES
from engine.paths import LESSONS, PACK_SUFFIX
from engine.wording import tr
from gui.dialogs import ask_where_to_save, confirm
from gui.layouts import Card, column, panel, row, scrolling
from gui.models.coach import Coach
from gui.models.editing import LESSON, Editing
from gui.teach.forms import Form, blank_exercise, kind_names
from gui.teach.sounds_preview import SoundsPreview
from gui.theme import SMALL
from gui.widgets import Button, Choice


class Editor(QWidget):
    def __init__(self, editing: Editing, coach: Coach) -> None:
        super().__init__()
        self._editing, self._coach = editing, coach
        self.lessons = Choice(tr("Open a lesson"), tr("Open a lesson"), shrinks=True)
        self.lessons.activated.connect(lambda number: self.open(coach.shelf.lessons[number].path))
        self.new = Button(tr("New"), lambda: self._leaving(editing.new))
        bring = Button(tr("Import…"), self._ask_for_file, tr("A text file or a spreadsheet"))
        self.preview = Button(
            tr("Preview"), lambda: editing.checked(self._preview, for_others=False), tr("Try it as a learner")
        )
        self.share = Button(
            tr("Share…"), lambda: editing.checked(self._ask_to_share), tr("Make a pack for your learners")
        )
        self.save = Button(tr("Save"), editing.save, "Ctrl+S")

        self.list = QListWidget()
        self.list.setAccessibleName(tr("Exercises"))
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(lambda number: editing.select(number - 1))
        self.kinds = QMenu(self)
        for kind, name in kind_names().items():
            self.kinds.addAction(name, partial(editing.add, (blank_exercise(kind),)))
        self.add = Button(tr("Add"), lambda: None, size=SMALL)
        self.add.setMenu(self.kinds)
        self.paste = Button(
            tr("Paste"),
            lambda: editing.paste(QApplication.clipboard().text()),
            tr("Add the sentences that you have copied"),
            SMALL,
        )
        self.delete = Button(tr("Delete"), editing.delete, size=SMALL)
        self.up = Button("↑", partial(editing.move, -1), tr("Move up"), SMALL)
        self.down = Button("↓", partial(editing.move, 1), tr("Move down"), SMALL)
        self.up.setAccessibleName(tr("Move up"))
        self.down.setAccessibleName(tr("Move down"))
        self.undo, self.redo = (
            Button(tr("Undo"), editing.undo, size=SMALL),
            Button(tr("Redo"), editing.redo, size=SMALL),
        )
        tools = (
            row(self.add, self.paste, self.delete, gap=4),
            row(self.up, self.down, self.undo, self.redo, gap=4),
        )
        exercises = Card(column(self.list, *tools, gap=4))
        exercises.setFixedWidth(250)

        self.form, self.sounds = Form(editing, coach), SoundsPreview(editing, coach)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._work = column(self._scroller, (scrolling(column(self.sounds)), 1))
        toolbar = row((self.lessons, 1), self.new, bring, self.preview, self.share, self.save, gap=6)
        self.setLayout(column(toolbar, row(exercises, (Card(self._work), 1))))
        self.setFocusProxy(self.list)
        for keys, action in (
            ("Ctrl+S", editing.save),
            (QKeySequence.StandardKey.Undo, editing.undo),
            (QKeySequence.StandardKey.Redo, editing.redo),
        ):
            QShortcut(QKeySequence(keys), self, action)
        editing.edited.connect(self._show_state)
        editing.rearranged.connect(self._rebuild)
        coach.shelf.changed.connect(self._list_lessons)
        self._list_lessons()
        self._rebuild()

    def open(self, path: Path) -> None:
        self.lessons.setCurrentIndex(-1)
        self._leaving(lambda: self._editing.open(path))

    def _leaving(self, then: Callable[[], object]) -> None:
        if self._editing.unsaved:
            question = tr("“{0}” has changes that are not saved.").format(self._editing.draft.lesson.title)
            confirm(self, question, tr("Throw them away"), then)
        else:
            then()

    def _list_lessons(self) -> None:
        self.lessons.clear()
        for file in self._coach.shelf.lessons:
            title = file.lesson.title
            self.lessons.addItem(
                tr("A copy of “{0}”").format(title) if file.path.parent == LESSONS else title
            )

    def _rebuild(self) -> None:
        editing = self._editing
        names = [tr("Lesson details"), *map(self._name, range(len(editing.draft.origins)))]
        with QSignalBlocker(self.list):
            while self.list.count() > len(names):
                self.list.takeItem(len(names))
            self.list.addItems(names[self.list.count() :])
            for number, name in enumerate(names):
                self.list.item(number).setText(name)
            self.list.setCurrentRow(editing.current + 1)
        position = self._scroller.verticalScrollBar().value() if self.form.number == editing.current else 0
        if old := self._scroller.takeWidget():
            old.deleteLater()  # not at once: one of its buttons may be being pressed
        self.form = Form(editing, self._coach)
        self.form.speaking.connect(self.sounds.follow)
        self._scroller.setWidget(panel(column(self.form, None)))
        self._scroller.verticalScrollBar().setValue(position)
        self.sounds.follow(self.form.first_spoken)
        self._work.setStretch(0, 4 if editing.current == LESSON else 2)  # the details have no sounds to show
        if editing.current != LESSON and not editing.draft.lesson.exercises[editing.current].texts:
            self.form.setFocus()
        self._show_state()

    def _name(self, number: int) -> str:
        exercise = self._editing.draft.lesson.exercises[number]
        return f"{number + 1}. {exercise.name.strip(' /') or kind_names()[exercise.kind]}"

    def _show_state(self) -> None:
        editing = self._editing
        if 0 <= editing.current < min(len(editing.draft.origins), self.list.count() - 1):
            self.list.item(editing.current + 1).setText(self._name(editing.current))
        title = editing.draft.lesson.title
        self.lessons.setPlaceholderText(tr("Editing: {0}").format(title) if title else tr("Open a lesson"))
        self.undo.setEnabled(editing.can_undo)
        self.redo.setEnabled(editing.can_redo)
        for button in (self.delete, self.up, self.down):
            button.setEnabled(editing.current != LESSON)
        self.save.setEnabled(editing.unsaved)
        self.save.set_primary(editing.unsaved)

    def _preview(self) -> None:
        self._coach.open_exercise(self._editing.file, max(0, self._editing.current), kept=False)

    def _ask_for_file(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        if name := QFileDialog.getOpenFileName(self, tr("Import a lesson"), filter=kinds)[0]:
            self.open(Path(name))

    def _ask_to_share(self) -> None:
        if path := ask_where_to_save(self, self._editing.draft.lesson.title, PACK_SUFFIX):
            self._editing.export(path)
