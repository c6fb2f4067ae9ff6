"""A new learner gives a name, and checks the microphone."""

import numpy as np
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.audio.units import Samples
from engine.history.profiles import LONGEST_NAME, hash_pin
from engine.history.records import Profile
from engine.text.language import accents_of, language_names
from engine.wording import tr
from gui.layouts import Rows, centred, column, form, row
from gui.meter import CLIPPING, Meter, MicrophoneChooser
from gui.models.journal import Journal
from gui.models.practice import Practice, without_microphone
from gui.theme import LARGE, SMALL, TITLE
from gui.widgets import Button, chooser, field, label, show_text

_VOICE = 0.02  # the peak of quiet speech


def accent_names() -> dict[str, str]:
    """Of every language."""
    return {
        code: f"{tr(language)} ({tr(name)})"
        for pack, language in language_names().items()
        for code, name in accents_of(pack).items()
    }


class FirstRun(QWidget):
    entered = Signal(object)  # a Profile
    abandoned = Signal()

    def __init__(self, journal: Journal, practice: Practice) -> None:
        super().__init__()
        self._journal, self._sound = journal, practice.sound
        self.name, self.pin = (field(tr("Your name")), field(tr("PIN"), tr("Only if you want one")))
        self.pin.setEchoMode(QLineEdit.EchoMode.PasswordEchoOnEdit)  # typed only once, so it must be seen
        self.name.setMaxLength(LONGEST_NAME)
        self.accent = chooser(tr("Language to learn"), accent_names(), lambda _: None)
        self.microphones, self.hearing = MicrophoneChooser(self._sound), label(wrap=True)
        self.start = Button(tr("Start"), self._start, size=LARGE).set_primary()
        self.back = Button(tr("Teacher, or guest"), self.abandoned.emit).plain()
        self._cooling = QTimer(self, singleShot=True, interval=2000)  # so that the warning can be read
        questions: Rows = {
            tr("Your name"): self.name,
            tr("PIN"): self.pin,
            tr("Language to learn"): self.accent,
            tr("Microphone"): column(self.microphones, Meter(practice), self.hearing),
        }
        promise = label(tr("Your recordings stay on this computer."), SMALL, "muted")
        heading = label(tr("Welcome to Elocute"), TITLE, bold=True)
        self.setLayout(
            centred(column(heading, form(questions), row(self.back, None, promise, self.start), gap=16))
        )
        self.setFocusProxy(self.name)
        for entry in (self.name, self.pin):
            entry.returnPressed.connect(self._start)
        self._sound.arrived.connect(self._hear)
        self._sound.microphone_changed.connect(self._listen_afresh)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.name.clear()
            self.pin.clear()
            self._listen_afresh()

    def _listen_afresh(self) -> None:
        if self._sound.problem:
            show_text(self.hearing, without_microphone(self._sound), "borderline")
        else:
            show_text(self.hearing, tr("Say hello, and watch the bar move."))

    def _hear(self, samples: Samples) -> None:
        peak = float(np.abs(samples).max()) if self.isVisible() else 0
        if peak > CLIPPING:
            show_text(self.hearing, tr("Too loud. Move back a little."), "borderline")
            self._cooling.start()
        elif peak > _VOICE and self.hearing.property("tone") != "good" and not self._cooling.isActive():
            show_text(self.hearing, tr("✓ Elocute can hear you."), "good")

    def _start(self) -> None:
        self.name.setFocus()
        profile = Profile(self.name.text(), self.accent.currentData(), hash_pin(self.pin.text()))
        self._journal.add_profile(profile, self.entered.emit)
