"""The grade, as a ring of six parts with a label."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engine.assessment import GRADE_LABELS, NATIVE_GRADE
from gui.theme import BODY, SENTENCE, SMALL, Theme, font

_RING, _DEGREE = 104, 16  # Qt counts sixteenths of a degree


class GradeBadge(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.grade: int | None = None
        self._theme = theme
        self.setFixedSize(140, 170)
        self.setAccessibleName("Grade")

    def set_grade(self, grade: int | None) -> None:
        self.grade = grade
        self.setAccessibleDescription(f"{grade} of {NATIVE_GRADE}: {GRADE_LABELS[grade]}" if grade else "")
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, grade = self._theme, self.grade or 0
        colour = QColor(theme.of_grade(grade) if grade else theme.muted)
        ring, part = QRectF((self.width() - _RING) / 2, 8, _RING, _RING), 360 // NATIVE_GRADE
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for step in range(NATIVE_GRADE):
                painter.setPen(
                    QPen(colour if step < grade else QColor(theme.line), 9, c=Qt.PenCapStyle.RoundCap)
                )
                painter.drawArc(ring, (82 - step * part) * _DEGREE, (16 - part) * _DEGREE)
            painter.setPen(colour)
            painter.setFont(font(SENTENCE + 6, bold=bool(grade)))
            painter.drawText(ring.translated(0, -9), Qt.AlignmentFlag.AlignCenter, str(grade or "–"))
            painter.setFont(font(BODY, bold=bool(grade)))
            below = QRectF(0, ring.bottom() + 8, self.width(), 50)
            painter.drawText(
                below,
                Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
                GRADE_LABELS.get(grade, "Your grade"),
            )
            painter.setPen(QColor(theme.muted))
            painter.setFont(font(SMALL))
            painter.drawText(ring.translated(0, 24), Qt.AlignmentFlag.AlignCenter, f"of {NATIVE_GRADE}")
