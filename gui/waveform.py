"""The waveform, live or with its segmentation, with zoom and a play head."""

from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import Signal

from engine.audio.units import RATE, Samples, Seconds, to_samples
from gui.theme import SMALL, Theme, font
from gui.tiers import BOTTOM, TOP, Tiers

_LIVE_SECONDS = 6
_SPEECH_MARGIN = 0.25


class Waveform(pyqtgraph.PlotWidget):  # type: ignore[misc]
    clicked = Signal(float, float)  # the times of a word or phone

    def __init__(self, theme: Theme) -> None:
        super().__init__(background=theme.card, enableMenu=False)
        self.tiers = Tiers(theme)
        self.play_head = pyqtgraph.InfiniteLine(pen=pyqtgraph.mkPen(theme.accent, width=2))
        self._curve = pyqtgraph.PlotDataItem(pen=theme.text)
        self._live: Samples = np.empty(0, np.float32)
        self._live_length = 0
        self._duration: Seconds = _LIVE_SECONDS
        for item in (self.tiers, self._curve, self.play_head):
            self.addItem(item, ignoreBounds=True)
        self._curve.setDownsampling(auto=True, method="peak")
        self._curve.setClipToView(True)
        self._curve.setDynamicRangeLimit(None)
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
        self.show_recording(self._live)

    def show_recording(self, samples: Samples) -> None:
        """The tiers must be filled first, since the view fits the speech."""
        self._live, self._live_length = samples[:0], 0
        self._duration = len(samples) / RATE or _LIVE_SECONDS
        peak = max(float(np.abs(samples).max(initial=0)), 0.02)
        self._curve.setData(np.arange(len(samples)) / RATE, samples / peak)
        self.setLimits(xMin=0, xMax=self._duration, minXRange=min(0.1, self._duration))
        self.fit()

    def extend(self, samples: Samples) -> None:
        """Scrolls on with audio that has just arrived."""
        self._live_length += len(samples)
        # Dropping whole seconds keeps the peaks where they were, so the picture does not shimmer.
        first = max(0, self._live_length - to_samples(_LIVE_SECONDS)) // RATE * RATE
        self._live = np.append(self._live, samples.clip(-1, 1))[first - self._live_length :]
        end = max(self._live_length / RATE, _LIVE_SECONDS)
        self.setLimits(xMax=end)
        self.setXRange(end - _LIVE_SECONDS, end, padding=0)
        self._curve.setData((first + np.arange(len(self._live))) / RATE, self._live)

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

    def _click(self, event: Any) -> None:
        point = self.getViewBox().mapSceneToView(event.scenePos())
        if interval := self.tiers.interval_at(point.x(), point.y()):
            self.clicked.emit(interval.start, interval.end)
