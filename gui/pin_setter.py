"""Sets or removes a PIN."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.wording import tr
from gui.layouts import column, row
from gui.theme import SMALL
from gui.widgets import Button, field, label, show_text


class PinSetter(QWidget):
    def __init__(self, change: Callable[[str], object]) -> None:
        super().__init__()
        self._change = change
        self.entries = [field(name, name, secret=True) for name in (tr("New PIN"), tr("The same again"))]
        self.set, self.remove = Button(tr("Set"), self._set), Button(tr("Remove"), lambda: change(""))
        self.state = label(size=SMALL)
        for entry in self.entries:
            entry.returnPressed.connect(self._set)
        self.setLayout(column(row(*self.entries, self.set, self.remove), self.state, gap=2))

    def show_state(self, is_set: bool) -> None:
        show_text(self.state, tr("✓ A PIN is set.") if is_set else tr("No PIN is set."), "good" * is_set)
        self.remove.setEnabled(is_set)

    def _set(self) -> None:
        first, again = (entry.text() for entry in self.entries)
        if first and first == again:
            for entry in self.entries:
                entry.clear()
            self._change(first)
        elif first:
            show_text(self.state, tr("Type the same PIN in both boxes."), "borderline")
            self.entries[1].setFocus()
