"""The text, with IPA under each word."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from engine.advice import word_remarks
from engine.assessment import Mark, PhoneResult, SentenceResult
from engine.text.phones import PhoneSet
from engine.text.script import Span
from gui.cells import Cell
from gui.marks import draw_marked
from gui.theme import BODY, GAP, LARGE, SENTENCE, SMALL, TITLE, Theme, font, tint
from gui.widgets import plain_tip

_LONG_TEXT = 16  # cells; more are set smaller
_CENTRE = Qt.AlignmentFlag.AlignCenter
_BADGE = 24


@dataclass(frozen=True)
class _Placed:
    cell: Cell
    word: QRectF
    sounds: list[tuple[str, QRectF, PhoneResult | None]]
    box: QRectF


class SentenceView(QWidget):
    clicked = Signal(float, float)  # the times of a word or phone

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.placed: list[_Placed] = []
        self._theme = theme
        self._cells: list[Cell] = []
        self._phones: PhoneSet | None = None
        self._grades: dict[int, int] = {}  # by the sentence's end
        self._badges: dict[int, QRectF] = {}
        self._strictness = 1
        self._reading: Span | None = None
        self._fonts = font(SENTENCE), font(LARGE + 2)
        self.setAccessibleName("Text to read")
        self.setMouseTracking(True)

    def show_cells(self, cells: list[Cell], phones: PhoneSet | None) -> None:
        self._cells, self._phones = cells, phones
        self._fonts = (
            (font(TITLE), font(BODY + 1)) if len(cells) > _LONG_TEXT else (font(SENTENCE), font(LARGE + 2))
        )
        self.setAccessibleDescription(" ".join(cell.text for cell in cells))
        self._arrange()

    def show_progress(self, reading: Span | None, sentences: tuple[SentenceResult, ...]) -> QRectF | None:
        """Returns where the word being read is."""
        self._reading, self._grades = (reading, {sentence.span[1]: sentence.grade for sentence in sentences})
        self.update()
        return next((placed.box for placed in self.placed if reading and placed.cell.span == reading), None)

    def set_strictness(self, level: int) -> None:
        self._strictness = level
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _arrange(self) -> None:
        large, small = map(QFontMetricsF, self._fonts)
        word_height, sound_height = (1.35 * self._fonts[0].pixelSize(), 1.45 * self._fonts[1].pixelSize())
        line = word_height + sound_height + GAP
        self.placed, self._badges, x, y = [], {}, 0.0, 0.0
        for cell in self._cells:
            sounds = [
                (ipa, small.horizontalAdvance(ipa) + 6, GAP if number and not position else 0)
                for number, word in enumerate(cell.sounds)
                for position, ipa in enumerate(word)
            ]
            sounds_width = sum(width + lead for _, width, lead in sounds)
            width = max((large if cell.span else small).horizontalAdvance(cell.text) + 4, sounds_width)
            if x and x + width + _BADGE * bool(cell.sentence_end) > self.width():
                x, y = 0, y + line
            results = [phone for word in cell.results for phone in word.phones]
            boxes, left = [], x + (width - sounds_width) / 2
            for number, (ipa, size, lead) in enumerate(sounds):
                boxes.append(
                    (
                        ipa,
                        QRectF(left + lead, y + word_height, size, sound_height),
                        results[number] if results else None,
                    )
                )
                left += size + lead
            self.placed.append(
                _Placed(cell, QRectF(x, y, width, word_height), boxes, QRectF(x, y, width, line - GAP))
            )
            x += width + (0 if cell.joins_next else 0.35 * self._fonts[0].pixelSize())
            if cell.sentence_end:
                self._badges[cell.sentence_end] = QRectF(
                    x - 4, y + (word_height - _BADGE) / 2, _BADGE, _BADGE
                )
                x += _BADGE + GAP
        self.setFixedHeight(int(y + line))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            visible = QRectF(event.rect())
            for placed in self.placed:
                if placed.box.intersects(visible):
                    self._paint_cell(painter, placed)
            painter.setFont(font(SMALL, bold=True))
            for end, box in self._badges.items():
                if end in self._grades and box.intersects(visible):
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(self._theme.of_grade(self._grades[end])))
                    painter.drawEllipse(box)
                    painter.setPen(QColor(self._theme.card))
                    painter.drawText(box, _CENTRE, str(self._grades[end]))

    def _paint_cell(self, painter: QPainter, placed: _Placed) -> None:
        theme, cell = self._theme, placed.cell
        judged = [word for word in cell.results if not word.miscue and not word.guessed]
        skipped = any(word.miscue == "omitted" for word in cell.results)
        if cell.span and cell.span == self._reading:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(theme.accent, 0.18))
            painter.drawRoundedRect(placed.box.adjusted(-3, 0, 3, 0), GAP, GAP)
        mark = max((word.mark(self._strictness) for word in judged), default=None)
        painter.setFont(self._fonts[0 if cell.span else 1])
        painter.setPen(
            QColor(theme.muted if skipped or not cell.span else theme.of_mark(mark) if mark else theme.text)
        )
        painter.drawText(placed.word, _CENTRE | Qt.TextFlag.TextDontClip, cell.text)
        if skipped:
            painter.setPen(QPen(QColor(theme.bad), 2))
            middle = placed.word.center().y() + 3
            painter.drawLine(QPointF(placed.word.left(), middle), QPointF(placed.word.right(), middle))
        painter.setFont(self._fonts[1])
        for ipa, box, phone in placed.sounds:
            if phone and judged:
                draw_marked(painter, box, ipa, phone.mark(self._strictness), theme)
            else:
                painter.setPen(QColor(theme.muted))
                painter.drawText(box, _CENTRE, ipa)
        self._paint_added(painter, placed)

    def _paint_added(self, painter: QPainter, placed: _Placed) -> None:
        """A small plus where an extra vowel was said."""
        painter.setFont(font(SMALL, bold=True))
        painter.setPen(QColor(self._theme.of_mark(Mark.BORDERLINE)))
        first = 0
        for word in placed.cell.results:
            for added in word.added:
                box = placed.sounds[first + min(added.before, len(word.phones) - 1)][1]
                x = box.left() if added.before < len(word.phones) else box.right()
                painter.drawText(QRectF(x - 8, box.top() - 6, 16, 16), _CENTRE, "+")
            first += len(word.phones)

    def _at(self, point: QPointF) -> _Placed | None:
        return next((placed for placed in self.placed if placed.box.contains(point)), None)

    def _times_at(self, point: QPointF) -> tuple[float, float] | None:
        if not (placed := self._at(point)) or not (words := placed.cell.results):
            return None
        phone = next((phone for _, box, phone in placed.sounds if box.contains(point)), None)
        start, end = (phone.start, phone.end) if phone else (words[0].start, words[-1].end)
        return None if start is None or end is None else (start, end)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if times := self._times_at(event.position()):
            self.clicked.emit(*times)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        playable = self._times_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if playable else Qt.CursorShape.ArrowCursor)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._phones and (placed := self._at(QPointF(event.pos()))):
            remarks = [
                r for word in placed.cell.results for r in word_remarks(word, self._strictness, self._phones)
            ]
            QToolTip.showText(event.globalPos(), plain_tip("; ".join(remarks)), self)
            return True
        return super().event(event)
