"""Offers the full model once, and a voice when it is first needed."""

from PySide6.QtWidgets import QWidget

from engine.install import COMPACT, WHISPER
from engine.text.language import accents_of
from engine.voice.catalogue import catalogues, voice_download
from engine.wording import tr
from gui.download_offer import DownloadOffer
from gui.layouts import column, panel
from gui.models.coach import Coach
from gui.models.preferences import Preferences
from gui.theme import GAP


class Offers(QWidget):
    def __init__(self, coach: Coach, preferences: Preferences) -> None:
        super().__init__()
        self._practice, self._narrator, self._preferences = coach.practice, coach.narrator, preferences
        self._wanted_voice: str | None = None
        self.model = DownloadOffer(WHISPER, tr("Get more accurate grades with the full model ({size})."))
        self.model.installed.connect(self._practice.reload_model)
        self.model.declined.connect(lambda: self.offer_model(False))
        self.voices: dict[str, DownloadOffer] = {}
        for accent in catalogues():
            name = tr(accents_of(accent)[accent])
            offer = tr("To hear this text, get the {voice} voice ({size}).").replace("{voice}", name)
            self.voices[accent] = voice = DownloadOffer(voice_download(accent), offer)
            voice.installed.connect(self._voice_installed)
            voice.declined.connect(lambda: self._offer_voice(None))
        self.setLayout(column(self.model))
        self.voice_bar = panel(column(*self.voices.values()), GAP)  # the window's, since any page may speak
        self.voice_bar.hide()
        self._narrator.needs_voice.connect(self._offer_voice)
        coach.began.connect(lambda: self._offer_voice(None))
        self._practice.changed.connect(self._refresh)

    def offer_model(self, offered: bool) -> None:
        self._preferences.change(offer_full_model=offered)
        self._refresh()

    def stop(self) -> None:
        for offer in (self.model, *self.voices.values()):
            offer.stop()

    def _offer_voice(self, accent: str | None) -> None:
        self._wanted_voice = accent
        self._refresh()

    def _voice_installed(self) -> None:
        self._offer_voice(None)
        self._narrator.voice_installed()

    def _refresh(self) -> None:
        """The model's offer makes room for a result."""
        practice = self._practice
        shown = {voice: voice.busy or accent == self._wanted_voice for accent, voice in self.voices.items()}
        wanted = practice.model == COMPACT and self._preferences.settings.offer_full_model
        for voice, visible in shown.items():
            voice.setVisible(visible)
        self.voice_bar.setVisible(any(shown.values()))
        for part in (self, self.model):
            part.setVisible(wanted and not (practice.attempt or any(shown.values())))
