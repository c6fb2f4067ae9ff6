"""The spectrogram of what is in view."""

import numpy as np
import pyqtgraph
from PySide6.QtCore import QRectF

from engine.audio.units import RATE, Samples
from gui.theme import look

_WINDOW, _COLUMNS = 128, 700  # short enough to show formants, and not harmonics
_LOUDEST, _RANGE = 8, 55  # decibels


class Spectrogram(pyqtgraph.ImageItem):  # type: ignore[misc]
    def draw(self, samples: Samples, start: int, end: int, gain: float) -> None:
        centres = np.linspace(start, end, _COLUMNS).astype(int)
        windows = samples.take(centres[:, None] + np.arange(-_WINDOW // 2, _WINDOW // 2 + 1), mode="clip")
        # The difference lifts the treble, where consonants differ.
        sizes = np.abs(np.fft.rfft(np.diff(windows) * np.hanning(_WINDOW) * gain, 2 * _WINDOW))
        shades = pyqtgraph.ColorMap([0, 1], [look.colours.card, look.colours.text]).getLookupTable()
        self.setImage(20 * np.log10(sizes + 1e-6), levels=(_LOUDEST - _RANGE, _LOUDEST), lut=shades)
        self.setRect(QRectF(start / RATE, -1, (end - start) / RATE, 2))
