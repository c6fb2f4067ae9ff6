"""The text, with IPA under each word."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from engine.advice import word_remarks
from engine.assessment import Mark, SentenceResult
from engine.text.language import Language
from engine.text.script import Span
from engine.wording import tr
from gui.practice.cells import Cell
from gui.practice.marks import draw_marked
from gui.practice.sentence_layout import Placed, SentenceLayout
from gui.theme import GAP, SMALL, font, look, tint
from gui.widgets import plain_tip

_CENTRE = Qt.AlignmentFlag.AlignCenter


class SentenceView(QWidget):
    word_chosen = Signal(object)  # its Cell
    moved_to = Signal(object)  # the box of the word that the keyboard is on
    phone_chosen = Signal(object)

    def __init__(self, large: bool = True) -> None:
        super().__init__()
        self.places = SentenceLayout([], 0, large)
        self._large = large
        self._cells: list[Cell] = []
        self._language: Language | None = None
        self._grades: dict[int, int] = {}  # by the sentence's end
        self._strictness = 1
        self._reading: Span | None = None
        self._chosen = 0  # by the keyboard
        self.setAccessibleName(tr("Text to read. The arrow keys choose a word, and Enter plays it"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)

    def show_cells(self, cells: list[Cell], language: Language | None) -> None:
        self._cells, self._language = cells, language
        self._chosen = 0
        self.setAccessibleDescription(" ".join(cell.text for cell in cells))
        self._arrange()

    def show_progress(self, reading: Span | None, sentences: tuple[SentenceResult, ...]) -> QRectF | None:
        """Returns where the word being read is."""
        self._reading, self._grades = (reading, {sentence.span[1]: sentence.grade for sentence in sentences})
        self.update()
        return next(
            (placed.box for placed in self.places.placed if reading and placed.cell.span == reading), None
        )

    def set_strictness(self, level: int) -> None:
        self._strictness = level
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}
        if self._cells and event.key() in steps:
            self._chosen = (self._chosen + steps[event.key()]) % len(self._cells)
            self.moved_to.emit(self.places.placed[self._chosen].box)
            self.update()
        elif self._cells and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.word_chosen.emit(self._cells[self._chosen])
        else:
            super().keyPressEvent(event)

    def _arrange(self) -> None:
        self.places = SentenceLayout(self._cells, self.width(), self._large)
        self.setFixedHeight(self.places.height)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            visible = QRectF(0, event.rect().top(), self.width(), event.rect().height())
            for placed in self.places.placed:
                if placed.box.intersects(visible):
                    self._paint_cell(painter, placed)
                    if grade := self._grades.get(placed.cell.sentence_end or 0):
                        self._paint_grade(painter, self.places.badge_box(placed), grade)

            if self.hasFocus() and self._cells:
                painter.setPen(QPen(QColor(look.colours.text), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.places.placed[self._chosen].box.adjusted(1, 1, 1, 0), GAP, GAP)

    def _paint_grade(self, painter: QPainter, box: QRectF, grade: int) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.colours.of_grade(grade)))
        painter.drawEllipse(box)
        painter.setPen(QColor(look.colours.card))
        painter.setFont(font(SMALL, bold=True))
        painter.drawText(box, _CENTRE, str(grade))

    def _paint_cell(self, painter: QPainter, placed: Placed) -> None:
        theme, cell, word_box = look.colours, placed.cell, self.places.word_box(placed)
        judged = [word for word in cell.results if not word.miscue and not word.guessed]
        skipped = any(word.miscue == "omitted" for word in cell.results)
        if cell.span and cell.span == self._reading:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(theme.accent, 0.18))
            painter.drawRoundedRect(placed.box.adjusted(-3, 0, 3, 0), GAP, GAP)
        mark = max((word.mark(self._strictness) for word in judged), default=None)
        painter.setFont(self.places.word_font if cell.span else self.places.sound_font)
        painter.setPen(
            QColor(theme.muted if skipped or not cell.span else theme.of_mark(mark) if mark else theme.text)
        )
        painter.drawText(word_box, _CENTRE | Qt.TextFlag.TextDontClip, cell.text)
        if skipped:
            painter.setPen(QPen(QColor(theme.bad), 2))
            middle = word_box.center().y() + 3
            painter.drawLine(QPointF(word_box.left(), middle), QPointF(word_box.right(), middle))
        painter.setFont(self.places.sound_font)
        for ipa, box, phone in self.places.sounds(placed):
            if phone and judged and phone.judged:
                draw_marked(painter, box, ipa, phone.mark(self._strictness))
            else:
                painter.setPen(QColor(theme.muted))
                painter.drawText(box, _CENTRE, ipa)
        self._paint_signs(painter, placed)

    def _paint_signs(self, painter: QPainter, placed: Placed) -> None:
        """A small plus where an extra vowel was said, and an arrow on a vowel that lacked its stress."""
        painter.setFont(font(SMALL, bold=True))
        painter.setPen(QColor(look.colours.of_mark(Mark.BORDERLINE)))
        first = 0
        for word in placed.cell.results:
            for added in word.added:
                box = self.places.sounds(placed)[first + min(added.before, len(word.phones) - 1)][1]
                x = box.left() if added.before < len(word.phones) else box.right()
                painter.drawText(QRectF(x - 8, box.top() - 6, 16, 16), _CENTRE, "+")
            if word.stress and word.stress.misplaced:
                box = self.places.sounds(placed)[first + word.stress.expected][1]
                tip = QPointF(box.center().x(), box.top() + 6)
                painter.setBrush(painter.pen().color())
                painter.drawPolygon([tip, tip + QPointF(-5, -7), tip + QPointF(5, -7)])
            first += len(word.phones)

    def _at(self, point: QPointF) -> Placed | None:
        return next((placed for placed in self.places.placed if placed.box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if placed := self._at(point := event.position()):
            phone = next((phone for _, box, phone in self.places.sounds(placed) if box.contains(point)), None)
            self.phone_chosen.emit(phone) if phone and phone.end else self.word_chosen.emit(placed.cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        playable = self._at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if playable else Qt.CursorShape.ArrowCursor)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._language and (placed := self._at(QPointF(event.pos()))):
            remarks = [
                r
                for word in placed.cell.results
                for r in word_remarks(word, self._strictness, self._language)
            ]
            QToolTip.showText(event.globalPos(), plain_tip("; ".join(remarks)), self)
            return True
        return super().event(event)
