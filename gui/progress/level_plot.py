"""The learner's level over time, with its uncertainty."""

import numpy as np
import pyqtgraph
from PySide6.QtCore import QDateTime, QLocale, Qt

from engine.assessment import LOWEST_GRADE, NATIVE_GRADE
from engine.coaching.level import Level
from engine.wording import tr
from gui.plot import Plot
from gui.theme import look, tint

_SHORTEST_SPAN, _DAY = 120, 86_400  # seconds


class LevelPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Your level over time"))
        self._curves: dict[str, list[Level]] = {}

        self.getAxis("left").setTicks(
            [[(grade, str(grade)) for grade in range(LOWEST_GRADE, NATIVE_GRADE + 1)]]
        )

        self.setYRange(LOWEST_GRADE, NATIVE_GRADE, padding=0.08)
        self.setMouseEnabled(x=False, y=False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(150)
        self.restyle()

    def show_curves(self, curves: dict[str, list[Level]]) -> None:
        self._curves = curves
        self.restyle()
        ticks = {}
        if times := [level.time for curve in curves.values() for level in curve]:
            first, last = min(min(times), max(times) - _SHORTEST_SPAN), max(times)
            self.setXRange(first, last, padding=0.08)
            shape = "HH:mm" if last - first < _DAY else "d MMM" if last - first < 300 * _DAY else "MMM yyyy"
            for time in np.linspace(first, last, 5):
                ticks[QLocale().toString(QDateTime.fromSecsSinceEpoch(int(time)), shape)] = time
        self.getAxis("bottom").setTicks([[(time, text) for text, time in ticks.items()]])

    def restyle(self) -> None:
        """An earlier model's curve is grey, and never joined to the present one."""
        super().restyle()
        self.clear()
        for grade in range(LOWEST_GRADE, NATIVE_GRADE + 1):
            self.addLine(y=grade, pen=tint(look.colours.line, 0.6))
        for number, curve in enumerate(self._curves.values(), start=1):
            colour = look.colours.accent if number == len(self._curves) else look.colours.muted
            times, values, margins, _ = np.array(curve).T
            low, high = ((values + sign * margins).clip(LOWEST_GRADE, NATIVE_GRADE) for sign in (-1, 1))
            edges = [pyqtgraph.PlotCurveItem(times, edge) for edge in (low, high)]
            self.addItem(pyqtgraph.FillBetweenItem(*edges, brush=tint(colour, 0.18)))
            self.addItem(
                pyqtgraph.PlotCurveItem(times, values, pen=pyqtgraph.mkPen(colour, width=2), antialias=True)
            )
            self.addItem(pyqtgraph.ScatterPlotItem(times[-1:], values[-1:], size=9, pen=None, brush=colour))
