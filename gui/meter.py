"""The microphone: which one, and how loud it is."""

import numpy as np
from PySide6.QtWidgets import QProgressBar

from engine.audio.units import Samples
from engine.wording import tr
from gui.models.practice import Practice
from gui.models.sound import Sound
from gui.widgets import Choice, set_state

_RANGE_DB, _FALL_DB = 60, 5
CLIPPING = 0.98


class Meter(QProgressBar):
    def __init__(self, practice: Practice) -> None:
        super().__init__(maximum=_RANGE_DB, value=0, textVisible=False)
        self._practice = practice
        self.setAccessibleName(tr("Microphone level"))
        practice.sound.arrived.connect(self._show_level)
        practice.sound.microphone_changed.connect(lambda: self.setValue(0))

    def _show_level(self, samples: Samples) -> None:
        peak = float(np.abs(samples).max())
        decibels = round(_RANGE_DB + 20 * np.log10(min(1, peak * self._practice.gain + 1e-6)))
        self.setValue(max(0, decibels, self.value() - _FALL_DB))
        set_state(self, "loud", peak > CLIPPING)


class MicrophoneChooser(Choice):
    def __init__(self, sound: Sound) -> None:
        super().__init__(tr("Microphone"), tr("No microphone"), shrinks=True)
        self._sound = sound

        self.textActivated.connect(sound.choose_microphone)
        sound.microphone_changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.clear()
        self.addItems(self._sound.names)
        self.setCurrentIndex(self.findText(self._sound.microphone or ""))
