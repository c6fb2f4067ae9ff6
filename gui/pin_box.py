"""Asks for a PIN, if one is set."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.history.profiles import pin_fits
from engine.wording import tr
from gui.layouts import column, row
from gui.widgets import Button, field, label, show_text


class PinBox(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.hide()
        self.question, self.entry = label(wrap=True), field(tr("PIN"), secret=True)
        self._hashed = ""
        self._granted: Callable[[], object] = lambda: None
        self.entry.returnPressed.connect(self._check)
        self.setLayout(column(self.question, row(self.entry, Button(tr("Open"), self._check))))

    def ask(self, question: str, hashed: str, granted: Callable[[], object]) -> None:
        self._hashed, self._granted = hashed, granted
        self.entry.clear()
        self.setVisible(bool(hashed))
        if hashed:
            show_text(self.question, question)
            self.entry.setFocus()
        else:
            granted()

    def _check(self) -> None:
        typed = self.entry.text()
        self.entry.clear()
        if pin_fits(typed, self._hashed):
            self.hide()
            self._granted()
        else:
            show_text(self.question, tr("That is not the PIN. Try again."), "bad")
