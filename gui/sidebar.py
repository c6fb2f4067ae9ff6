"""The pages, the lesson list, and a box for any other sentence."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QLineEdit

from engine.wording import tr
from gui.lesson_tree import LessonTree
from gui.models.coach import Coach
from gui.theme import GAP, SMALL, TITLE
from gui.widgets import Button, column, label, row

_WIDTH, _SHOWN_NAME = 256, 11


class Sidebar(QFrame):
    page_chosen = Signal(int)
    leaving = Signal()

    def __init__(self, coach: Coach, pages: list[str]) -> None:
        super().__init__()
        self._coach = coach
        self.setObjectName("sidebar")
        self.setFixedWidth(_WIDTH)
        self.learner = Button("", self.leaving.emit, tr("Change who is practising"), SMALL)
        self.tree = LessonTree(coach)
        self.find_level = Button(tr("Find your level"), coach.find_level, tr("A two-minute reading"))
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
        layout = column(title, tabs, (self.tree, 1), self.find_level, self.own_text, gap=6)
        layout.setContentsMargins(12, 4, GAP, 12)
        self.setLayout(layout)
        coach.journal.learner_changed.connect(self._show_learner)
        coach.practice.changed.connect(lambda: self.setEnabled(not coach.practice.is_recording))

    def _show_learner(self) -> None:
        learner = self._coach.journal.learner
        name = learner.name if learner else tr("Guest")
        self.learner.set_face(name if len(name) <= _SHOWN_NAME else name[: _SHOWN_NAME - 1] + "…")
        self.own_text.clear()

    def _use_own_text(self) -> None:
        if self.own_text.isModified() and self.own_text.text().strip():
            self.own_text.setModified(False)
            self._coach.read_own(self.own_text.text())
