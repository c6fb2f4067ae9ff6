"""Labels, buttons and fields that the views share."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPushButton, QWidget

from gui.theme import BODY, look, scaled

Shape = Literal["record", "stop", "play"]


def label(text: str = "", size: int = BODY, name: str = "", bold: bool = False, wrap: bool = False) -> QLabel:
    """Shows its text as it is, never as markup."""
    made = QLabel(text, wordWrap=wrap)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(name)
    made.setProperty("type", size)
    made.setProperty("bold", bold)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the window
    return made


def show_text(shown: QLabel, text: str, tone: str = "") -> None:
    """Hidden while there is nothing to say."""
    shown.setText(text)
    shown.setVisible(bool(text))
    set_state(shown, "tone", tone)


def plain_tip(text: str) -> str:
    """Tooltips are always open to markup."""
    return f"<qt>{escape(text)}</qt>" if text else ""


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        action: Callable[[], object],
        tip: str = "",
        size: int = BODY,
        shape: Shape | None = None,
    ) -> None:
        super().__init__()
        self._shape: Shape | None = None
        self.setToolTip(plain_tip(tip))
        self.setProperty("type", size)
        self.setAutoDefault(True)  # Enter presses it, since Space records
        self.clicked.connect(lambda: action())
        self.set_face(text, shape)

    def set_face(self, text: str, shape: Shape | None = None) -> None:
        self.setText(text.replace("&", "&&"))  # a single one would mark a shortcut
        if shape != self._shape:
            self._shape = shape
            self._draw_icon()

    def set_primary(self, primary: bool = True) -> "Button":
        if self.property("primary") != primary:
            set_state(self, "primary", primary)
            self._draw_icon()
        return self

    def plain(self) -> "Button":
        self.setProperty("plain", True)
        return self

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt would move on to the next control, and a second press would then change that."""
        if self.group() or self.menu() or not Qt.Key.Key_Left <= event.key() <= Qt.Key.Key_Down:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._draw_icon()
        super().changeEvent(event)

    def _draw_icon(self) -> None:
        if self._shape:
            self.setIconSize(QSize(scaled(15), scaled(15)))
            self.setIcon(
                _icon(
                    self._shape, look.colours.on_accent if self.property("primary") else look.colours.accent
                )
            )


def field(name: str, placeholder: str = "", secret: bool = False) -> QLineEdit:
    made = QLineEdit(placeholderText=placeholder)
    made.setAccessibleName(name)
    if secret:
        made.setEchoMode(QLineEdit.EchoMode.Password)
    return made


class Choice(QComboBox):
    def __init__(self, name: str, placeholder: str = "", shrinks: bool = False) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        if shrinks:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change what is on it


def chooser(name: str, options: Mapping[str, str], chosen: Callable[[str], object]) -> QComboBox:
    """`options` gives the words for each value."""
    made = Choice(name)
    for value, words in options.items():
        made.addItem(words, value)
    made.activated.connect(lambda index: chosen(made.itemData(index)))
    return made


def set_state(widget: QWidget, name: str, value: int | str) -> None:
    """Sets a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _icon(shape: Shape, colour: str) -> QIcon:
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
