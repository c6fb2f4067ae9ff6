"""The learner's pitch, laid over the model's."""

import pyqtgraph
from PySide6.QtCore import Qt

from engine.coaching.melody import Melody
from gui.theme import look

_RANGE = 8  # semitones on either side of the speaker's middle


class Tunes(pyqtgraph.ItemGroup):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.curves: list[tuple[pyqtgraph.PlotCurveItem, bool]] = []

    def add(self, tune: Melody, is_model: bool) -> None:
        heights = (tune.semitones / _RANGE).clip(-1, 1)
        curve = pyqtgraph.PlotCurveItem(tune.times, heights, connect="finite", antialias=True)
        curve.setZValue(not is_model)
        self.addItem(curve)
        self.curves.append((curve, is_model))
        self.restyle()

    def clear(self) -> None:
        for curve, _ in self.curves:
            self.scene().removeItem(curve)
        self.curves.clear()

    def restyle(self) -> None:
        for curve, is_model in self.curves:
            style = Qt.PenStyle.DotLine if is_model else Qt.PenStyle.SolidLine
            curve.setPen(look.colours.muted if is_model else look.colours.accent, width=3, style=style)
