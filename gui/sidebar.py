"""The pages, the lesson list, and a box for any other sentence."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QFileDialog,
    QFrame,
    QGridLayout,
    QInputDialog,
    QLineEdit,
    QMenu,
)

from engine.history.archive import hand_in
from engine.paths import PACK_SUFFIX
from engine.text.language import language_names, pack_of
from engine.wording import tr
from gui.dialogs import documents
from gui.layouts import column, row
from gui.lesson_tree import LessonTree
from gui.models.coach import Coach
from gui.theme import GAP, SMALL, TITLE
from gui.widgets import Button, label

_WIDTH, _SHOWN_NAME = 256, 11


class Sidebar(QFrame):
    page_chosen = Signal(int)
    leaving = Signal()
    told = Signal(str)

    def __init__(self, coach: Coach, pages: list[str]) -> None:
        super().__init__()
        self._coach = coach
        self.setObjectName("sidebar")
        self.setFixedWidth(_WIDTH)
        self.learner = Button("", self.leaving.emit, tr("Change who is practising"), SMALL)
        self.tree = LessonTree(coach)
        self.find_level = Button(tr("Find your level"), coach.find_level, tr("A two-minute reading"), SMALL)
        self.hand_in = Button(
            tr("Hand in"), self._hand_in, tr("Save your takes of this lesson for your teacher"), SMALL
        )
        sources = QMenu(self)
        sources.addAction(tr("From a file…"), self._ask_for_pack)
        sources.addAction(tr("From an address…"), self._ask_for_address)
        self.add_lesson = Button(
            tr("Add a lesson"), lambda: None, tr("Or drop its file on the window"), SMALL
        )
        self.add_lesson.setMenu(sources)
        self.own_text = QLineEdit(placeholderText=tr("Type your own sentence"), maxLength=1_000_000)
        self.own_text.setAccessibleName(tr("Your own sentence"))
        self.own_text.editingFinished.connect(self._use_own_text)
        self.own_text.returnPressed.connect(lambda: self.own_text.setModified(True))
        self.pages, self._group = [], QButtonGroup(self)
        for number, name in enumerate(pages):
            self.pages.append(
                button := Button(name, partial(self.page_chosen.emit, number), f"Ctrl+{number + 1}").plain()
            )
            button.setCheckable(True)
            self._group.addButton(button)
        tabs = QGridLayout()
        tabs.setSpacing(2)
        for number, button in enumerate(self.pages):
            tabs.addWidget(button, *divmod(number, 2))
        title = row(label("Elocute", TITLE, bold=True), None, self.learner)
        layout = column(
            title,
            tabs,
            (self.tree, 1),
            row(self.add_lesson, self.hand_in, gap=4),
            self.find_level,
            self.own_text,
            gap=6,
        )
        layout.setContentsMargins(12, 4, GAP, 12)
        self.setLayout(layout)
        coach.journal.learner_changed.connect(self._show_learner)
        coach.began.connect(self._show_language)
        coach.practice.changed.connect(lambda: self.setEnabled(not coach.practice.holds_take))

    def _show_learner(self) -> None:
        learner = self._coach.journal.learner
        name = learner.name if learner else tr("Guest")
        self.learner.set_face(name if len(name) <= _SHOWN_NAME else name[: _SHOWN_NAME - 1] + "…")
        self.own_text.clear()

    def _show_language(self) -> None:
        name = tr(language_names()[pack_of(self._coach.accent)])
        self.own_text.setPlaceholderText(tr("Type a sentence in {0}").format(name))

    def _hand_in(self) -> None:
        folder = documents()
        done = tr("Send this file to your teacher: {0}")
        if not self._coach.journal.learner:
            self._coach.journal.failed.emit(tr("A guest's takes are not kept."))
        elif place := self._coach.place:
            title = place[0].lesson.title
            self._coach.journal.run(
                lambda history: hand_in(history, title, folder),
                lambda path: self.told.emit(done.format(path)),
            )
        else:
            self._coach.journal.failed.emit(tr("Open the lesson that you want to hand in."))

    def _ask_for_pack(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Add a lesson"), filter=f"Elocute (*{PACK_SUFFIX})")[
            0
        ]:
            self._coach.shelf.add_pack(Path(name))

    def _ask_for_address(self) -> None:
        copied = QApplication.clipboard().text().strip()
        question = tr("Paste the address that your teacher gave you")
        address, agreed = QInputDialog.getText(
            self, tr("Add a lesson"), question, text=copied * copied.startswith("https://")
        )
        if agreed:
            self.fetch(address)

    def fetch(self, address: str) -> None:
        self.told.emit(tr("Getting the lesson…"))
        self._coach.shelf.add_pack(address)

    def _use_own_text(self) -> None:
        if self.own_text.isModified() and self.own_text.text().strip():
            self.own_text.setModified(False)
            text = self.own_text.text().strip()
            self.fetch(text) if text.startswith("https://") else self._coach.read_own(text)
