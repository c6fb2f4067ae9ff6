"""The second cue beside colour: a dotted line for borderline, and a box for mispronounced."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.assessment import Mark
from gui.theme import GAP, MARGIN, SMALL, Theme, font, tint

NAMES = {Mark.GOOD: "good", Mark.BORDERLINE: "almost", Mark.MISPRONOUNCED: "practise"}


def draw_marked(painter: QPainter, box: QRectF, text: str, mark: Mark, theme: Theme) -> None:
    colour = QColor(theme.of_mark(mark))
    if mark is Mark.MISPRONOUNCED:
        painter.setPen(QPen(colour, 1.5))
        painter.setBrush(tint(theme.bad, 0.14))
        painter.drawRoundedRect(box.adjusted(0.5, 1, -0.5, -1), 4, 4)
    elif mark is Mark.BORDERLINE:
        painter.setPen(QPen(colour, 2, Qt.PenStyle.DotLine, Qt.PenCapStyle.FlatCap))
        painter.drawLine(box.bottomLeft() + QPointF(1, -3), box.bottomRight() + QPointF(-1, -3))
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


class Legend(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setFont(font(SMALL))
        self._widths = [self.fontMetrics().horizontalAdvance(name) + GAP for name in NAMES.values()]
        self.setFixedSize(sum(self._widths) + 2 * MARGIN, 24)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            left = 0
            for (mark, name), width in zip(NAMES.items(), self._widths, strict=True):
                draw_marked(painter, QRectF(left, 0, width, self.height()), name, mark, self._theme)
                left += width + GAP
