"""A plot in the colours of the theme."""

import pyqtgraph
from PySide6.QtCore import QEvent, QSize, Qt

from gui.theme import SMALL, font, look, scaled


class Plot(pyqtgraph.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.hideButtons()
        self.setAcceptDrops(False)  # so that they reach the window
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(name)

    def sizeHint(self) -> QSize:
        return self.minimumSize()  # type: ignore[no-any-return]

    def restyle(self) -> None:
        self.setBackground(look.colours.card)
        for axis in map(self.getAxis, ("left", "bottom")):
            axis.setPen(look.colours.line)
            axis.setTextPen(look.colours.muted)
            axis.setStyle(tickFont=font(SMALL - 1))
        self.getAxis("bottom").setHeight(scaled(22))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and self.parent():
            self.restyle()
        super().changeEvent(event)
