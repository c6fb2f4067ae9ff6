"""The phone and word tiers under the waveform, and the tint behind it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import pyqtgraph
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from engine.assessment import Mark, PhoneResult, WordResult
from engine.audio.units import Seconds
from engine.text.language import Language
from gui.practice.marks import draw_marked
from gui.theme import BODY, font, look, tint

# Heights in the plot, where the waveform runs from -1 to 1.
TOP, PHONES_TOP, WORDS_TOP, BOTTOM = 1.05, -1.1, -1.75, -2.4
_THINNEST = 3  # pixels


class Interval(NamedTuple):
    start: Seconds
    end: Seconds
    text: str
    word: WordResult
    phone: PhoneResult | None = None


class Tiers(pyqtgraph.GraphicsObject):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.words: list[Interval] = []
        self._language: Language | None = None
        self._strictness = 1

    def show_words(self, words: Sequence[WordResult], language: Language | None) -> None:
        self.prepareGeometryChange()
        self._language = language
        self.words = [
            Interval(w.start, w.end, w.text or "…", w)
            for w in words
            if w.start is not None and w.end is not None
        ]

    def phones_of(self, words: list[Interval]) -> list[Interval]:
        return [
            Interval(phone.start, phone.end, ipa, word, phone)
            for _, _, text, word, _ in words
            if self._language
            for phone, ipa in zip(word.phones, self._language.ipa(text, word.said), strict=True)
            if phone.start is not None and phone.end is not None
        ]

    def set_strictness(self, level: int) -> None:
        self._strictness = level
        self.update()

    def interval_at(self, time: Seconds, height: float) -> Interval | None:
        words = _between(self.words, time, time)
        return next(iter(words if height < WORDS_TOP else _between(self.phones_of(words), time, time)), None)

    def boundingRect(self) -> QRectF:
        return QRectF(0, BOTTOM, self.words[-1].end + 1 if self.words else 0, TOP - BOTTOM)

    def paint(self, painter: QPainter, *_: object) -> None:
        theme, view, to_pixels = look.colours, self.viewRect(), painter.transform()
        painter.setTransform(QTransform())  # or the text would be stretched with the zoom
        lettering = font(BODY)
        room = int(abs(to_pixels.m22()) * (PHONES_TOP - WORDS_TOP)) - 2
        lettering.setPixelSize(max(1, min(lettering.pixelSize(), room)))
        painter.setFont(lettering)

        def box(interval: Interval, top: float, bottom: float) -> QRectF:
            return to_pixels.mapRect(
                QRectF(interval.start, bottom, interval.end - interval.start, top - bottom)
            )

        shortest = _THINNEST / to_pixels.m11()
        words = _between(self.words, view.left(), view.right())
        if len(words) * 8 * shortest > view.width():  # too crowded for anything but where the mistakes are
            marked = (w for w in words if w.word.mark(self._strictness) is Mark.MISPRONOUNCED)
            painter.setPen(QPen(tint(theme.bad, 0.3), 0))
            painter.setBrush(tint(theme.bad, 0.22))
            painter.drawRects([box(interval, TOP, WORDS_TOP) for interval in marked])
        else:
            for interval in self.phones_of(words):
                self._paint_phone(
                    painter, interval, box(interval, TOP, WORDS_TOP), box(interval, PHONES_TOP, WORDS_TOP)
                )
        painter.setPen(QColor(theme.text))
        for interval in words:
            if interval.end - interval.start >= shortest:
                cell = box(interval, WORDS_TOP, BOTTOM).adjusted(0, 2, -1, 0)
                painter.fillRect(cell, tint(theme.muted, 0.13))
                if painter.fontMetrics().horizontalAdvance(interval.text) <= cell.width():
                    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, interval.text)

    def _paint_phone(self, painter: QPainter, interval: Interval, band: QRectF, cell: QRectF) -> None:
        judged = interval.phone and interval.phone.judged
        mark = interval.phone.mark(self._strictness) if interval.phone else Mark.GOOD
        band.setWidth(max(band.width() - 1, 1))
        colour = look.colours.of_mark(mark) if judged else look.colours.muted
        painter.fillRect(band, tint(colour, 0.22 if mark else 0.09))
        if painter.fontMetrics().horizontalAdvance(interval.text) <= cell.width() + 2:
            if judged:
                draw_marked(painter, cell.adjusted(0, 0, -1, 0), interval.text, mark)
            else:
                painter.setPen(QColor(colour))
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, interval.text)


def _between(intervals: list[Interval], start: Seconds, end: Seconds) -> list[Interval]:
    return intervals[
        bisect_left(intervals, start, key=lambda i: i.end) : bisect_right(
            intervals, end, key=lambda i: i.start
        )
    ]
