"""Where each word and each sound of the text goes."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from engine.assessment import PhoneResult
from gui.practice.cells import Cell
from gui.theme import BODY, GAP, LARGE, SENTENCE, TITLE, font, scaled

_LONG_TEXT = 16  # cells, which no window has room for on one line
_BADGE = 24


class Placed(NamedTuple):
    cell: Cell
    box: QRectF


class SentenceLayout:
    """Sounds are placed only when asked for, since most of a long passage is out of sight."""

    def __init__(self, cells: list[Cell], width: float, large: bool) -> None:
        if not large:
            self._place(cells, width, LARGE, BODY)
        elif len(cells) > _LONG_TEXT or self._place(cells, width, SENTENCE, LARGE + 2) > 1:
            self._place(cells, width, TITLE, BODY + 1)

    def _place(self, cells: list[Cell], width: float, word_size: int, sound_size: int) -> int:
        """Returns the number of lines."""
        self.word_font, self.sound_font = font(word_size), font(sound_size)
        word_size, sound_size = scaled(word_size), scaled(sound_size)
        self._word_height, self._sound_height = 1.35 * word_size, 1.45 * sound_size
        self._advance = cache(QFontMetricsF(self.sound_font).horizontalAdvance)
        word_advance = cache(QFontMetricsF(self.word_font).horizontalAdvance)
        height = self._word_height + self._sound_height
        self.placed: list[Placed] = []
        x = y = 0.0
        for cell in cells:
            size = max(
                (word_advance if cell.span else self._advance)(cell.text) + 4, self._sounds_width(cell)
            )
            badge = _BADGE + GAP if cell.sentence_end else 0
            if x and x + size + badge > width:
                x, y = 0, y + height + GAP
            self.placed.append(Placed(cell, QRectF(x, y, size, height)))
            x += size + badge + (0 if cell.joins_next else 0.35 * word_size)
        self.height = int(y + height + 2)
        return 1 + round(y / (height + GAP))

    def word_box(self, placed: Placed) -> QRectF:
        return placed.box.adjusted(0, 0, 0, -self._sound_height)

    def badge_box(self, placed: Placed) -> QRectF:
        return QRectF(
            placed.box.right() + GAP, placed.box.top() + (self._word_height - _BADGE) / 2, _BADGE, _BADGE
        )

    def sounds(self, placed: Placed) -> list[tuple[str, QRectF, PhoneResult | None]]:
        results = (phone for word in placed.cell.results for phone in word.phones)
        left, top = (
            placed.box.center().x() - self._sounds_width(placed.cell) / 2,
            placed.box.top() + self._word_height,
        )
        sounds = []
        for word in placed.cell.sounds:
            for ipa in word:
                sounds.append(
                    (ipa, QRectF(left, top, self._advance(ipa) + 6, self._sound_height), next(results, None))
                )
                left = sounds[-1][1].right()
            left += GAP
        return sounds

    def _sounds_width(self, cell: Cell) -> float:
        return sum([sum(map(self._advance, word)) + 6 * len(word) + GAP for word in cell.sounds]) - GAP
