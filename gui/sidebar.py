"""The lesson list, and a box for any other sentence."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from engine.course.lessons import Lesson
from engine.text.pins import without_pins
from gui.theme import BODY, GAP, MARGIN, TITLE, font
from gui.widgets import label, plain_tip

_EXERCISE = Qt.ItemDataRole.UserRole


class Sidebar(QFrame):
    chosen = Signal(str, str)  # text and language

    def __init__(self, lessons: list[Lesson]) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setFixedWidth(280)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setUniformRowHeights(True)
        self.tree.setAccessibleName("Lessons")
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setMinimumSectionSize(24)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, 24)
        self._exercises = [item for lesson in lessons for item in self._add(lesson)]
        self.tree.currentItemChanged.connect(self._choose)
        self.tree.itemClicked.connect(lambda item: item.setExpanded(True))

        self.own_text = QLineEdit(placeholderText="Type it, then press Enter", maxLength=1_000_000)
        self.own_text.setAccessibleName("Your own sentence")
        self.own_text.editingFinished.connect(self._use_own_text)
        self.own_text.returnPressed.connect(lambda: self.own_text.setModified(True))

        title = label("Elocute")
        title.setFont(font(TITLE, bold=True))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        for widget in (title, self.tree, label("Your own sentence", name="muted"), self.own_text):
            layout.addWidget(widget)

    @property
    def has_next(self) -> bool:
        return bool(self._exercises) and self.tree.currentItem() is not self._exercises[-1]

    def choose_next(self) -> None:
        current = self.tree.currentItem()
        following = (
            self._exercises[self._exercises.index(current) + 1 :]
            if current in self._exercises
            else self._exercises
        )
        if following:
            self.tree.setCurrentItem(following[0])

    def choose_none(self) -> None:
        self.tree.selectionModel().clear()

    def show_grade(self, grade: int) -> None:
        if item := self.tree.currentItem():
            item.setText(1, str(grade))

    def _add(self, lesson: Lesson) -> list[QTreeWidgetItem]:
        heading = QTreeWidgetItem(self.tree, [lesson.title])
        heading.setFont(0, font(BODY, bold=True))
        items = []
        for exercise in lesson.exercises:
            shown = " ".join(without_pins(exercise.text[:300]).split())
            items.append(QTreeWidgetItem(heading, [shown]))
            items[-1].setToolTip(0, plain_tip(shown))
            items[-1].setData(0, _EXERCISE, (exercise.text, lesson.language))
        return items

    def _choose(self, item: QTreeWidgetItem | None, previous: QTreeWidgetItem | None) -> None:
        if item is None:
            return
        if (first := item.child(0)) is None:
            self.chosen.emit(*item.data(0, _EXERCISE))
        elif previous is not first:  # moving up through a heading must not bounce back
            self.tree.setCurrentItem(first)

    def _use_own_text(self) -> None:
        if self.own_text.isModified() and self.own_text.text().strip():
            self.own_text.setModified(False)
            self.choose_none()
            self.chosen.emit(self.own_text.text(), "en")
            self.own_text.clearFocus()  # so that Space records
