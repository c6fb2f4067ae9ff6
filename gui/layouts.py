"""Short ways to arrange widgets."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gui.theme import GAP, MARGIN
from gui.widgets import label

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # a number stretches it; None is free space
Rows = Mapping[str, QWidget | QLayout]
Box = TypeVar("Box", bound=QBoxLayout)


def row(*parts: Part, gap: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap)


def column(*parts: Part, gap: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap)


def _filled(box: Box, parts: tuple[Part, ...], gap: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def panel(layout: QLayout, margin: int = 0) -> QWidget:
    made = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    made.setLayout(layout)
    return made


class Card(QFrame):
    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        if layout:
            self.fill(layout)

    def fill(self, layout: QLayout) -> None:
        layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
        self.setLayout(layout)


def scrolling(layout: QLayout, margin: int = 0) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(panel(layout, margin))
    return made


def centred(layout: QLayout) -> QVBoxLayout:
    """One card in the middle of a page."""
    card = Card(layout)
    card.setMinimumWidth(560)
    layout.setContentsMargins(*[2 * MARGIN] * 4)
    return column(scrolling(column(None, row(None, card, None), None), MARGIN))


def form(rows: Rows) -> QFormLayout:
    made = QFormLayout(verticalSpacing=GAP, horizontalSpacing=MARGIN)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, part in rows.items():
        made.addRow(label(name), part)
    return made


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
