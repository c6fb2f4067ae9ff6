"""The waveform, live or with its segmentation, with zoom and a play head."""

from typing import Any

import numpy as np
import pyqtgraph
from numpy.typing import NDArray
from PySide6.QtCore import Signal

from engine.audio.units import RATE, Samples, Seconds, to_samples
from gui.theme import SMALL, Theme, font
from gui.tiers import BOTTOM, TOP, Tiers

_LIVE_SECONDS = 6
_SPEECH_MARGIN = 0.25
_COLUMNS = 1600
_LIVE_COLUMN = to_samples(_LIVE_SECONDS) // _COLUMNS
_PROBES = 128  # samples looked at in each column, so that a long take draws as fast as a short one


def _outline(samples: Samples, start: int, end: int) -> tuple[NDArray[np.int64], Samples]:
    """The lowest and the highest sample of each column, and where they are."""
    width = max(1, (end - start) // _COLUMNS)
    part = samples[start:end]
    table = part[: len(part) // width * width].reshape(-1, width)[:, :: 1 + width // _PROBES]
    positions = start + np.arange(2 * len(table)) * width // 2
    return positions, np.stack([table.min(axis=1), table.max(axis=1)], axis=1).ravel()


class Waveform(pyqtgraph.PlotWidget):  # type: ignore[misc]
    clicked = Signal(float, float)  # the times of a word or phone

    def __init__(self, theme: Theme) -> None:
        super().__init__(background=theme.card, enableMenu=False)
        self.tiers = Tiers(theme)
        self.play_head = pyqtgraph.InfiniteLine(pen=pyqtgraph.mkPen(theme.accent, width=2))
        self._curve = pyqtgraph.PlotCurveItem(pen=theme.text)
        self._samples: Samples = np.empty(0, np.float32)
        self._first = 0  # where the samples begin in the take: a live view keeps only the latest
        self._scale = 1.0
        self._duration: Seconds = _LIVE_SECONDS
        for item in (self.tiers, self._curve, self.play_head):
            self.addItem(item, ignoreBounds=True)
        self.hideAxis("left")
        self.hideButtons()
        self.setAcceptDrops(False)  # so that they reach the window
        axis = self.getAxis("bottom")
        axis.setPen(theme.line)
        axis.setTextPen(theme.muted)
        axis.setStyle(tickFont=font(SMALL - 1), maxTextLevel=0, maxTickLevel=1)
        axis.setHeight(26)
        self.setMouseEnabled(x=True, y=False)
        self.setYRange(BOTTOM, TOP, padding=0)
        self.setMinimumHeight(150)
        self.setAccessibleName("Waveform")
        self.scene().sigMouseClicked.connect(self._click)
        self.move_play_head(None)
        self.sigXRangeChanged.connect(self._draw)
        self.show_recording(self._samples)

    def show_recording(self, samples: Samples) -> None:
        """The tiers must be filled first, since the view fits the speech."""
        self._samples, self._first = samples, 0
        self._duration = len(samples) / RATE or _LIVE_SECONDS
        peak = float(np.abs(_outline(samples, 0, len(samples))[1]).max(initial=0))
        self._scale = 1 / max(peak, 0.02) if len(samples) else 1
        self.setLimits(xMin=0, xMax=self._duration, minXRange=min(0.1, self._duration))
        self.fit()
        self._draw()

    def extend(self, samples: Samples) -> None:
        """Scrolls on with audio that has just arrived."""
        joined = np.append(self._samples, samples)
        # Dropping whole columns keeps the peaks where they were, so the picture does not shimmer.
        dropped = max(0, len(joined) - to_samples(_LIVE_SECONDS)) // _LIVE_COLUMN * _LIVE_COLUMN
        self._samples, self._first = joined[dropped:], self._first + dropped
        start = self._first / RATE
        self.setLimits(xMax=start + _LIVE_SECONDS)
        self.setXRange(start, start + _LIVE_SECONDS, padding=0)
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
        start, end = (to_samples(time) - self._first for time in self.viewRange()[0])
        positions, values = _outline(self._samples, max(0, start), end)
        self._curve.setData((self._first + positions) / RATE, (values * self._scale).clip(-1, 1))

    def _click(self, event: Any) -> None:
        point = self.getViewBox().mapSceneToView(event.scenePos())
        if interval := self.tiers.interval_at(point.x(), point.y()):
            self.clicked.emit(interval.start, interval.end)
