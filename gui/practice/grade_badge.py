"""The grade, as a ring of six parts with a label."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.assessment import ESTIMATE, GRADE_LABELS, NATIVE_GRADE
from engine.wording import tr
from gui.theme import SENTENCE, SMALL, font, look, scaled

_RING, _DEGREE = 76, 16  # Qt counts sixteenths of a degree
_LINE = 18


class GradeBadge(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grade: int | None = None
        self.caption, self._counts, self.estimated = "", False, False
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(tr("Grade"))

    def set_grade(self, grade: int | None, has_mistakes: bool, wrong_answer: bool, estimated: bool) -> None:
        """Natives slip too, but nobody believes "like a native speaker" beside a marked mistake."""
        self.grade = grade
        self.caption = tr(GRADE_LABELS[grade]) if grade else tr("Your grade")
        if grade == NATIVE_GRADE and has_mistakes:
            self.caption = tr("Nearly perfect")
        if grade and wrong_answer:
            self.caption = tr("For the sounds only")
        self._counts = bool(grade) and not wrong_answer
        self.estimated = estimated
        described = f"{grade}/{NATIVE_GRADE}: {self.caption}" + f". {tr(ESTIMATE)}" * estimated
        self.setAccessibleDescription(described if grade else "")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        caption = QFontMetrics(font(SMALL, bold=True)).horizontalAdvance(self.caption)
        return QSize(max(scaled(136), caption + 2), scaled(_RING + 32 + _LINE * self.estimated))

    def paintEvent(self, _: QPaintEvent) -> None:
        theme, grade, size = look.colours, self.grade or 0, scaled(_RING)
        colour = QColor(theme.of_grade(grade) if self._counts else theme.muted)
        ring, part = QRectF((self.width() - size) / 2, 5, size, size), 360 // NATIVE_GRADE
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for step in range(NATIVE_GRADE):
                painter.setPen(
                    QPen(colour if step < grade else QColor(theme.line), 7, c=Qt.PenCapStyle.RoundCap)
                )
                painter.drawArc(ring, (81 - step * part) * _DEGREE, (18 - part) * _DEGREE)
            painter.setPen(colour)
            painter.setFont(font(SENTENCE - 2, bold=bool(grade)))
            painter.drawText(ring.translated(0, -size / 9), Qt.AlignmentFlag.AlignCenter, str(grade or "–"))
            painter.setFont(font(SMALL, bold=bool(grade)))
            below = QRectF(0, ring.bottom() + 4, self.width(), self.height())
            painter.drawText(below, Qt.AlignmentFlag.AlignHCenter, self.caption)
            painter.setPen(QColor(theme.muted))
            painter.setFont(font(SMALL - 1))
            painter.drawText(
                ring.translated(0, size / 4.4),
                Qt.AlignmentFlag.AlignCenter,
                tr("of {0}").format(NATIVE_GRADE),
            )
            if self.estimated:
                painter.drawText(
                    below.translated(0, scaled(_LINE + 2)), Qt.AlignmentFlag.AlignHCenter, tr("An estimate")
                )
