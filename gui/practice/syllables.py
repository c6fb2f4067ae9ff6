"""A word's syllables, with the stressed one large."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.layouts import column, empty, panel, row
from gui.theme import SMALL, TITLE
from gui.widgets import label, set_state, show_text


class Syllables(QWidget):
    def __init__(self, title: str, tone: str) -> None:
        super().__init__()
        self._tone, self._row = tone, row(gap=4)
        heading = label(bold=True)
        show_text(heading, title, tone)
        heading.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(column(heading, None, row(None, self._row, None), None, gap=0))
        self.setMinimumWidth(130)

    def show_stress(self, syllables: list[str], stressed: int) -> None:
        empty(self._row)
        for number, syllable in enumerate(syllables):
            strong = number == stressed
            parts = [label(text, TITLE if strong else SMALL, bold=strong) for text in ("●", syllable)]
            for part in parts:
                part.setAlignment(Qt.AlignmentFlag.AlignCenter)
                set_state(part, "tone", self._tone if strong else "")
            self._row.addWidget(panel(column(*parts, gap=0)))
        self.setAccessibleName(" ".join(s.upper() if n == stressed else s for n, s in enumerate(syllables)))
