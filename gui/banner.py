"""News that belongs to no one page. It stays until it is closed."""

from PySide6.QtWidgets import QWidget

from engine.wording import tr
from gui.layouts import row
from gui.theme import GAP, SMALL
from gui.widgets import Button, label, show_text


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.hide()
        self.message = label(name="notice", wrap=True)
        layout = row((self.message, 1), Button(tr("OK"), self.hide, size=SMALL))
        layout.setContentsMargins(12, GAP, 12, GAP)
        self.setLayout(layout)

    def tell(self, news: str) -> None:
        show_text(self.message, news, "good")
        self.show()

    def warn(self, problem: str) -> None:
        show_text(self.message, problem, "borderline")
        self.show()
