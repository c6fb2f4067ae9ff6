"""One sound's picture, with its symbol and example words."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.coaching.sounds import articulation
from engine.text.language import Language
from gui.layouts import column
from gui.mouth import Mouth
from gui.theme import SMALL
from gui.widgets import label, show_text


class SoundPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.words, self._mouth = (
            label(bold=True),
            label(size=SMALL, name="muted", wrap=True),
            Mouth(),
        )
        layout = column(self.title, self._mouth, self.words, None, gap=0)
        for text in (self.title, self.words):
            text.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setLayout(layout)

    def show_sound(self, title: str, ipa: str, language: Language, tone: str = "") -> None:
        """Hidden if there is no `ipa`."""
        self.setVisible(bool(ipa))
        if ipa:
            show_text(self.title, title.format(ipa), tone)
            self.words.setText(articulation(ipa, language).words)
            self._mouth.show_sound(ipa, language)
