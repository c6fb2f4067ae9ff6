"""Asks who is practising."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.history.records import Profile
from engine.wording import tr
from gui.layouts import centred, column, empty, row
from gui.models.journal import Journal
from gui.pin_box import PinBox
from gui.theme import LARGE, TITLE
from gui.widgets import Button, label

_COLUMNS = 3


class Door(QWidget):
    entered = Signal(object)  # a Profile, or None for a guest
    newcomer = Signal()
    teacher = Signal()

    def __init__(self, journal: Journal) -> None:
        super().__init__()
        self._journal = journal
        self.names: dict[str, Button] = {}
        self.pin = PinBox()
        self.new = Button(tr("I am new here"), self.newcomer.emit)
        self.guest = Button(tr("Go on without saving"), lambda: self.entered.emit(None)).plain()
        self.teach = Button(tr("I am the teacher"), self.teacher.emit).plain()
        self._grid = QGridLayout()
        heading = label(tr("Who is practising?"), TITLE, bold=True)
        self.setLayout(
            centred(
                column(heading, self._grid, self.pin, row(self.new, None, self.teach, self.guest), gap=16)
            )
        )
        journal.profiles_changed.connect(self._refresh)

    def _refresh(self) -> None:
        empty(self._grid)
        self.pin.hide()
        profiles = self._journal.profiles
        self.names = {p.name: Button(p.name[:18], partial(self._knock, p), p.name, LARGE) for p in profiles}
        for number, button in enumerate(self.names.values()):
            self._grid.addWidget(button, *divmod(number, _COLUMNS))
        for earlier, later in pairwise(
            order := [*self.names.values(), self.pin.entry, self.new, self.teach, self.guest]
        ):
            self.setTabOrder(earlier, later)
        self.setFocusProxy(order[0] if profiles else self.new)

    def _knock(self, profile: Profile) -> None:
        self.pin.ask(
            tr("{0}, type your PIN").format(profile.name), profile.pin, lambda: self.entered.emit(profile)
        )
