"""A read-only table that asks for a row only when it is in view."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from gui.theme import look, scaled
from gui.widgets import plain_tip

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class Entry(NamedTuple):
    text: str
    tone: str = ""  # a colour of the theme
    tip: str = ""


class _Rows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.headings: Sequence[Entry] = ()
        self.count = 0
        self.row: Callable[[int], Sequence[Entry]] = lambda _: ()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return _shown(self.row(index.row())[index.column()], role) if role in _ROLES else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        return _shown(self.headings[section], role) if orientation is Qt.Orientation.Horizontal else None


_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.ForegroundRole)


def _shown(entry: Entry, role: int) -> object:
    colour = QColor(getattr(look.colours, entry.tone)) if entry.tone else None
    return dict(zip(_ROLES, (entry.text, plain_tip(entry.tip), colour), strict=True)).get(
        Qt.ItemDataRole(role)
    )


class Table(QTableView):
    chosen = Signal(int, int)  # a row and a column, by click or Enter

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._rows = _Rows()
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(20)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setMaximumSectionSize(260)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: self.chosen.emit(index.row(), index.column()))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def show_rows(self, headings: Sequence[Entry], count: int, row: Callable[[int], Sequence[Entry]]) -> None:
        place = self.currentIndex().row(), self.currentIndex().column()
        self._rows.beginResetModel()
        self._rows.headings, self._rows.count, self._rows.row = headings, count, row
        self._rows.endResetModel()
        self.setCurrentIndex(self._rows.index(*place))
        self.verticalHeader().setDefaultSectionSize(scaled(28))
