"""A picture of one sound: the mouth from the side, and the lips from the front."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.coaching.sounds import Articulation, articulation
from engine.text.language import Language
from gui.mouth_shape import MouthShape, shape_of
from gui.theme import look

_WIDTH, _TOP = 126, 12  # the lips are to the left of the head
_HEAD_LEFT = 32
_ROUND = Qt.PenCapStyle.RoundCap
_BEATS = {"tap": 1, "trill": 3}
_TEETH = "#ffffff"


def _curve(points: ArrayLike, closed: bool = True) -> QPainterPath:
    """A Catmull-Rom spline. A point that is given twice makes a corner."""
    through = [complex(x, y) for x, y in np.asarray(points).tolist()]
    around = [through[-1], *through, *through[:2]] if closed else [through[0], *through, through[-1]]
    path = QPainterPath(QPointF(through[0].real, through[0].imag))
    for before, start, end, after in zip(around, around[1:], around[2:], around[3:], strict=False):
        ease = 0 if start == end else 1 / 6
        leaving, arriving = start + (end - before) * ease, end - (after - start) * ease
        path.cubicTo(leaving.real, leaving.imag, arriving.real, arriving.imag, end.real, end.imag)
    return path


def _corner(x: float, y: float) -> list[tuple[float, float]]:
    return [(x, y), (x, y)]


class Mouth(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sound: Articulation | None = None
        self._glide: Articulation | None = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_sound(self, ipa: str, language: Language) -> None:
        self._sound = sound = articulation(ipa, language)
        self._glide = articulation(sound.then, language) if sound.then else None
        self.setAccessibleName(f"/{ipa}/")
        self.setAccessibleDescription(sound.tip)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(148, 101)

    def paintEvent(self, _: QPaintEvent) -> None:
        if not (sound := self._sound):
            return
        shape = shape_of(sound)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.width() / _WIDTH, self.width() / _WIDTH)
            painter.translate(0, -_TOP)
            _draw_lips(painter, sound, shape, QPointF(17, 38 if self._glide else 50))
            if self._glide:
                _draw_arrow(painter, [(17, 53), (17, 61)], look.colours.muted)
                _draw_lips(painter, self._glide, shape_of(self._glide), QPointF(17, 74))
            painter.translate(_HEAD_LEFT, 0)
            _draw_head(painter, shape)
            if self._glide:
                painter.setPen(QPen(QColor(look.colours.text), 1.3, Qt.PenStyle.DotLine, _ROUND))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawPath(_curve(shape_of(self._glide).tongue, closed=False))
            _draw_air(painter, sound, shape)


def _fill(painter: QPainter, path: QPainterPath, colour: str) -> None:
    painter.setPen(QPen(QColor(look.colours.muted), 0.8))
    painter.setBrush(QColor(colour))
    painter.drawPath(path)


def _draw_head(painter: QPainter, shape: MouthShape) -> None:
    skin, jaw, pout = look.colours.skin, shape.jaw, shape.pout
    lip_x, lip_y = shape.lower_lip
    skull = [*_corner(24, 6), (17, 16), (10, 24), (12, 27), (17, 25), (30, 18), (55, 16), (76, 21), (84, 34)]
    skull += [(84, 60), (84, 80), *_corner(83, 104), *_corner(93, 104), *_corner(93, 6)]
    soft_palate = (
        [(74, 33), (78, 44), (75, 48), (71, 38)] if shape.nasal else [(76, 29), (84, 36), (81, 44), (75, 38)]
    )
    palate: list[tuple[float, float]] = [
        (20, 31),
        (32, 26),
        (55, 25),
        (67, 27),
        *soft_palate,
        (64, 33),
        (52, 31.5),
        (41, 34),
        (33, 40),
        (28, 40),
    ]
    palate += [(25, 41), (21 - pout, 45), (16 - pout, 42), (18 - pout / 2, 36)]
    chin = [
        (lip_x, lip_y),
        (lip_x + 4, lip_y + 3),
        (27, 57 + jaw),
        (34, 60 + jaw),
        (50, 68 + jaw),
        (70, 80),
        (73, 90),
    ]
    chin += [*_corner(73, 104), *_corner(58, 104), (54, 88), (40, 76 + jaw), (26, 74 + jaw), (20, 68 + jaw)]
    chin += [(22, 59 + jaw), (lip_x - 4.5, lip_y + 4)]
    tip_x, tip_y = shape.tongue[0]
    underside: list[tuple[float, float]] = [(71, 83), (55, 74 + jaw / 2), (42, 65 + jaw)]
    underside += [(max(tip_x + 4, 36), max(tip_y + 8, 54 + jaw)), (tip_x - 0.5, tip_y + 3.5)]
    for outline in (skull, palate, chin):
        _fill(painter, _curve(outline), skin)
    _fill(painter, _curve([(27, 39), (31, 39.5), (29, 44), *_corner(26.5, 48), (25.5, 44)]), _TEETH)
    lower_tooth = [*_corner(28.5, 49.5), (31, 53), (33, 59), (28.5, 58), (27.5, 53)]
    _fill(painter, _curve(np.add(lower_tooth, (0, jaw))), _TEETH)
    _fill(painter, _curve([*shape.tongue, *underside]), look.colours.tongue)


def _draw_air(painter: QPainter, sound: Articulation, shape: MouthShape) -> None:
    """An arrow where air flows or bursts out, a stroke for each beat of the tongue, a zigzag for voice."""
    accent, middle = look.colours.accent, (45 + shape.lower_lip[1]) / 2
    if shape.nasal:
        _draw_arrow(painter, [(81, 42), (77, 27), (55, 20.5), (32, 22), (11, 33)], accent)
    elif sound.manner == "fricative":
        _draw_arrow(painter, [(15 - shape.pout, middle), (3, middle)], accent)
    elif sound.manner == "stop":
        for slope in (-4, 0, 4):
            painter.setPen(QPen(QColor(accent), 1.6, c=_ROUND))
            painter.drawLine(
                QPointF(11 - shape.pout, middle + slope * 0.8), QPointF(6 - shape.pout, middle + slope * 1.6)
            )
        if sound.aspirated:
            _draw_arrow(painter, [(4, middle + 10), (-1, middle + 15), (-8, middle + 17)], accent)
    elif sound.manner in _BEATS:
        painter.setPen(QPen(QColor(accent), 1.4, c=_ROUND))
        tip = QPointF(*shape.tongue[0])
        for beat in range(_BEATS[sound.manner]):
            painter.drawLine(tip + QPointF(0.5 + 3.2 * beat, 3), tip + QPointF(0.5 + 3.2 * beat, 10))
    if sound.has_voice:
        painter.setPen(QPen(QColor(accent), 1.6, c=_ROUND))
        painter.drawPolyline([QPointF(71 + 2.4 * step, 91 + 2.6 * (-1) ** step) for step in range(7)])


def _draw_arrow(painter: QPainter, points: Sequence[tuple[float, float]], colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 1.6, c=_ROUND))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(_curve(points, closed=False))
    tip, back = complex(*points[-1]), complex(*points[-2]) - complex(*points[-1])
    for turn in (1 + 0.7j, 1 - 0.7j):
        barb = tip + 3 * turn * back / abs(back)
        painter.drawLine(QPointF(tip.real, tip.imag), QPointF(barb.real, barb.imag))


def _draw_lips(painter: QPainter, sound: Articulation, shape: MouthShape, centre: QPointF) -> None:
    across, down = 13 * shape.front[0], 9 * shape.front[1]
    outer, opening = QPainterPath(), QPainterPath()
    outer.addEllipse(centre, across + 3, down + 4)
    opening.addEllipse(centre, across, max(down, 0.1))
    _fill(painter, outer, look.colours.tongue)
    painter.save()
    _fill(painter, opening, "#3a2630")
    painter.setClipPath(opening)
    if sound.lips != "round" or sound.place:
        painter.fillRect(QRectF(centre.x() - across, centre.y() - down, 2 * across, 3), _TEETH)
    painter.restore()
    if sound.place == "teeth":
        tongue = QPainterPath()
        tongue.addEllipse(centre + QPointF(0, 2), 5.5, 2.6)
        _fill(painter, tongue, look.colours.tongue)
