"""The gate to the teacher's screens. They are loaded when they are first opened."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from engine.history.profiles import teachers_pin
from engine.wording import tr
from gui.banner import Banner
from gui.layouts import centred, column, panel
from gui.models.coach import Coach
from gui.pin_box import PinBox

if TYPE_CHECKING:
    from gui.teach.desk import Desk


class TeachPage(QStackedWidget):
    def __init__(self, coach: Coach, banner: Banner) -> None:
        super().__init__()
        self._coach, self._banner = coach, banner
        self.desk: Desk | None = None
        self.pin = PinBox()
        self.addWidget(panel(centred(column(self.pin))))

    @property
    def unlocked(self) -> bool:
        return self.currentIndex() != 0

    def lock(self) -> None:
        self.setCurrentIndex(0)

    def showEvent(self, _: QShowEvent) -> None:
        if not self.unlocked:
            self.setFocusProxy(self.pin.entry)
            self.pin.ask(tr("Type the teacher's PIN"), teachers_pin(), self._unlock)

    def _unlock(self) -> None:
        from gui.teach.desk import Desk

        if not self.desk:
            self.desk = Desk(self._coach, self._banner)
            self.addWidget(self.desk)
        self.setCurrentWidget(self.desk)
        self.setFocusProxy(self.desk.tabs[0])
