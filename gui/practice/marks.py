"""The second cue beside colour: a dotted line for borderline, and a box for mispronounced."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.assessment import Mark
from engine.wording import tr
from gui.theme import GAP, SMALL, look, scaled, tint


def draw_marked(painter: QPainter, box: QRectF, text: str, mark: Mark) -> None:
    colour = QColor(look.colours.of_mark(mark))
    if mark is Mark.MISPRONOUNCED:
        painter.setPen(QPen(colour, 1.5))
        painter.setBrush(tint(look.colours.bad, 0.14))
        painter.drawRoundedRect(box.adjusted(0.5, 1, -0.5, -1), 4, 4)
    elif mark is Mark.BORDERLINE:
        painter.setPen(QPen(colour, 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap))
        painter.drawLine(box.bottomLeft() + QPointF(1, -3), box.bottomRight() + QPointF(-1, -3))
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names = {
            Mark.GOOD: tr("good"),
            Mark.BORDERLINE: tr("almost"),
            Mark.MISPRONOUNCED: tr("practise"),
        }
        self.setProperty("type", SMALL)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(sum(self._width(name) + GAP for name in self._names.values()), scaled(24))

    def paintEvent(self, _: QPaintEvent) -> None:
        if self.width() < self.sizeHint().width():  # half a key would puzzle
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            left = 0
            for mark, name in self._names.items():
                draw_marked(painter, QRectF(left, 0, self._width(name), self.height()), name, mark)
                left += self._width(name) + GAP

    def _width(self, name: str) -> int:
        return self.fontMetrics().horizontalAdvance(name) + GAP
