"""Small building blocks that the views share."""

from collections.abc import Callable
from html import escape
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from gui.theme import BODY, font


def label(text: str = "", size: int = BODY, name: str = "") -> QLabel:
    """Shows its text as it is, never as markup."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setFont(font(size))
    made.setObjectName(name)
    return made


def card() -> QFrame:
    made = QFrame()
    made.setObjectName("card")
    return made


def plain_tip(text: str) -> str:
    """Tooltips are always open to markup."""
    return f"<qt>{escape(text)}</qt>" if text else ""


def button(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setAutoDefault(True)  # Enter presses it, since Space records
    made.clicked.connect(lambda: action())
    return made


def set_state(widget: QWidget, name: str, on: bool) -> None:
    """Sets a property that the style sheet selects on."""
    if widget.property(name) != on:
        widget.setProperty(name, on)
        widget.style().polish(widget)


def icon(shape: Literal["record", "stop", "play"], colour: str) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        if shape == "play":
            painter.drawPolygon([QPointF(4, 10), QPointF(46, 34), QPointF(4, 58)])
        else:
            corner = 23 if shape == "record" else 6
            painter.drawRoundedRect(QRectF(0, 12, 46, 46), corner, corner)
    return QIcon(picture)
