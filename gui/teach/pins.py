"""The teacher's own PIN, and help for learners who forget theirs."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.errors import ElocuteError
from engine.history.profiles import set_teachers_pin, teachers_pin
from engine.history.records import Profile
from engine.wording import tr
from gui.layouts import Card, Rows, column, form, row
from gui.models.journal import Journal
from gui.pin_setter import PinSetter
from gui.widgets import Button, Choice, label


class Pins(QWidget):
    told = Signal(str)

    def __init__(self, journal: Journal) -> None:
        super().__init__()
        self._journal = journal
        self._locked: list[Profile] = []
        self.pin = PinSetter(self._set_pin)
        self.learners = Choice(tr("Learner"), tr("Nobody has a PIN"))
        self.reset = Button(tr("Remove their PIN"), self._reset)
        rows: Rows = {
            tr("Teacher's PIN"): self.pin,
            tr("A learner who forgot"): row((self.learners, 1), self.reset),
        }
        about = tr("Your PIN locks these screens. Once it is set, you can remove a learner's forgotten PIN.")
        self.setLayout(column(Card(column(label(about, wrap=True), form(rows))), None))
        journal.profiles_changed.connect(self._refresh)

    def showEvent(self, _: QShowEvent) -> None:
        self._journal.load_profiles()

    def _refresh(self) -> None:
        self._locked = [profile for profile in self._journal.profiles if profile.pin]
        self.learners.clear()
        self.learners.addItems([profile.name for profile in self._locked])
        self.learners.setCurrentIndex(0 if self._locked else -1)
        self.pin.show_state(bool(teachers_pin()))
        self.reset.setEnabled(bool(self._locked and teachers_pin()))

    def _set_pin(self, pin: str) -> None:
        try:
            set_teachers_pin(pin)
        except ElocuteError as error:
            self._journal.failed.emit(str(error))
        self._refresh()

    def _reset(self) -> None:
        def done(profile: Profile) -> None:
            self.told.emit(tr("{0} has no PIN now.").format(profile.name))
            self._journal.load_profiles()

        self._journal.add_profile(replace(self._locked[self.learners.currentIndex()], pin=""), done)
