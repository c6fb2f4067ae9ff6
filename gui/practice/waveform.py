"""The waveform, live or with its segmentation, with zoom and a play head."""

from enum import Enum, auto
from typing import Any

import numpy as np
import pyqtgraph
from numpy.typing import NDArray
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from engine.audio.units import RATE, Samples, Seconds, to_samples
from engine.wording import tr
from gui.plot import Plot
from gui.practice.spectrogram import Spectrogram
from gui.practice.tiers import BOTTOM, TOP, Tiers
from gui.practice.tunes import Tunes
from gui.theme import look

_LIVE_SECONDS = 6
_SPEECH_MARGIN = 0.25
_COLUMNS = 1600
_LIVE_COLUMN = 120  # samples; wider, since a live view is drawn all the time
_PROBES = 128  # samples looked at in each column, so that a long take draws as fast as a short one


class View(Enum):
    WAVE = auto()
    SPECTRUM = auto()
    PITCH = auto()


def _outline(
    samples: Samples, start: int, end: int, least_width: int = 1
) -> tuple[NDArray[np.int64], Samples]:
    """The lowest and the highest sample of each column, and where they are."""
    width = max(least_width, (end - start) // _COLUMNS)
    part = samples[start:end]
    table = part[: len(part) // width * width].reshape(-1, width)[:, :: 1 + width // _PROBES]
    positions = start + np.arange(2 * len(table)) * width // 2
    return positions, np.stack([table.min(axis=1), table.max(axis=1)], axis=1).ravel()


class Waveform(Plot):
    clicked = Signal(object)  # an Interval

    def __init__(self) -> None:
        super().__init__(tr("Waveform"))
        self.tiers = Tiers()
        self.play_head = pyqtgraph.InfiniteLine()
        self.tunes = Tunes()
        self.spectrogram = Spectrogram()
        self._curve = pyqtgraph.PlotCurveItem()
        self._view = View.WAVE
        self._samples: Samples = np.empty(0, np.float32)

        self._scale, self._live = 1.0, False
        self._duration: Seconds = _LIVE_SECONDS
        for item in (self.spectrogram, self.tiers, self._curve, self.tunes, self.play_head):
            self.addItem(item, ignoreBounds=True)
        self.hideAxis("left")
        self.getAxis("bottom").setStyle(maxTextLevel=0, maxTickLevel=1)
        self.setMouseEnabled(x=True, y=False)
        self.setYRange(BOTTOM, TOP, padding=0)
        self.setMinimumHeight(112)
        self.scene().sigMouseClicked.connect(self._click)
        self.move_play_head(None)
        self.sigXRangeChanged.connect(self._draw)
        self.restyle()
        self.show_recording(self._samples)

    def restyle(self) -> None:
        super().restyle()
        self.play_head.setPen(look.colours.accent, width=2)
        self._curve.setPen(look.colours.text)

        self._draw()

    def set_view(self, view: View) -> None:
        self._view = view
        self._draw()

    def show_recording(self, samples: Samples) -> None:
        """The tiers must be filled first, since the view fits the speech."""
        self._samples, self._live = samples, False
        self.showAxis("bottom", bool(len(samples)))
        self._duration = len(samples) / RATE or _LIVE_SECONDS
        peak = float(np.abs(_outline(samples, 0, len(samples))[1]).max(initial=0))
        self._scale = 1 / max(peak, 0.02) if len(samples) else 1
        self.setLimits(xMin=0, xMax=self._duration, minXRange=min(0.1, self._duration))
        self.fit()
        self._draw()

    def extend(self, samples: Samples) -> None:
        """Scrolls on with audio that has just arrived. The view stands still, since moving it costs more."""
        self._live = True
        joined = np.append(self._samples, samples)
        # Dropping whole columns keeps the peaks where they were, so the picture does not shimmer.
        self._samples = joined[
            max(0, len(joined) - to_samples(_LIVE_SECONDS)) // _LIVE_COLUMN * _LIVE_COLUMN :
        ]
        self._draw()

    def fit(self) -> None:
        words = self.tiers.words
        start, end = (
            (words[0].start - _SPEECH_MARGIN, words[-1].end + _SPEECH_MARGIN)
            if words
            else (0, self._duration)
        )
        self.setXRange(max(0, start), min(end, self._duration), padding=0)

    def zoom(self, factor: float) -> None:
        self.getViewBox().scaleBy(x=1 / factor)

    def move_play_head(self, time: Seconds | None) -> None:
        self.play_head.setVisible(time is not None)
        if time is not None:
            self.play_head.setValue(time)
            start, end = self.viewRange()[0]
            if (
                self.tiers.words
                and self.tiers.words[0].start < time < self.tiers.words[-1].end
                and not start <= time <= end
            ):
                self.setXRange(time, time + end - start, padding=0)

    def _draw(self) -> None:
        start, end = map(to_samples, self.viewRange()[0])
        view = self._view if self.tiers.words else View.WAVE
        for item, shown_in in (
            (self._curve, View.WAVE),
            (self.spectrogram, View.SPECTRUM),
            (self.tunes, View.PITCH),
        ):
            item.setVisible(view is shown_in)
        if view is View.WAVE:
            positions, values = _outline(self._samples, max(0, start), end, _LIVE_COLUMN if self._live else 1)
            self._curve.setData(positions / RATE, (values * self._scale).clip(-1, 1))
        elif view is View.SPECTRUM:
            self.spectrogram.draw(self._samples, max(0, start), min(end, len(self._samples)), self._scale)
        else:
            self.tunes.draw(*self.viewRange()[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        start, end = self.viewRange()[0]
        if step := {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}.get(event.key()):
            self.getViewBox().translateBy(x=step * (end - start) / 4)
        else:
            event.ignore()

    def _click(self, event: Any) -> None:
        point = self.getViewBox().mapSceneToView(event.scenePos())
        if interval := self.tiers.interval_at(point.x(), point.y()):
            self.clicked.emit(interval)
