"""The learner's pitch, laid over the model's."""

import numpy as np
import pyqtgraph

from engine.audio.units import Seconds
from engine.coaching.melody import Melody
from gui.theme import look, tint

_RANGE = 8  # semitones on either side of the speaker's middle
_MOST_POINTS = 800


class Tunes(pyqtgraph.ItemGroup):  # type: ignore[misc]
    """The model's is a broad band, and the learner's a line."""

    def __init__(self) -> None:
        super().__init__()
        self.points = {is_model: np.empty((2, 0)) for is_model in (True, False)}
        self._curves = {is_model: pyqtgraph.PlotCurveItem(parent=self) for is_model in self.points}
        self._view = (0.0, 0.0)

    def add(self, tune: Melody, is_model: bool) -> None:
        self.points[is_model] = np.hstack([self.points[is_model], [tune.times, tune.semitones / _RANGE]])
        self.draw(*self._view)

    def clear(self) -> None:
        self.points = {is_model: points[:, :0] for is_model, points in self.points.items()}
        self.draw(*self._view)

    def draw(self, start: Seconds, end: Seconds) -> None:
        self._view = (start, end)
        for is_model, points in self.points.items():
            inside = np.flatnonzero((start <= points[0]) & (points[0] <= end))
            times, heights = (
                points[:, inside[0] : inside[-1] + 1 : 1 + len(inside) // _MOST_POINTS]
                if len(inside)
                else points[:, :0]
            )
            colour = tint(look.colours.muted, 0.5) if is_model else look.colours.accent
            pen = pyqtgraph.mkPen(colour, width=6 if is_model else 2)
            self._curves[is_model].setData(
                times, heights.clip(-1, 1), connect="finite", pen=pen, antialias=end - start < 20
            )
