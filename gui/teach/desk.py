"""The teacher's screens, and their models."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from engine.wording import tr
from gui.banner import Banner
from gui.layouts import column, row
from gui.models.classroom import Classroom
from gui.models.coach import Coach
from gui.models.editing import Editing
from gui.teach.class_view import ClassView
from gui.teach.editor import Editor
from gui.teach.pins import Pins
from gui.theme import GAP
from gui.widgets import Button


class Desk(QWidget):
    def __init__(self, coach: Coach, banner: Banner) -> None:
        super().__init__()
        self.editing, self.classroom = editing, classroom = Editing(coach.shelf), Classroom(coach.shelf)
        self.editor, self.class_view, self.pins = (
            Editor(editing, coach),
            ClassView(classroom, coach),
            Pins(coach.journal),
        )
        self.tabs: list[Button] = []
        self._stack, group = QStackedWidget(), QButtonGroup(self)
        for name, view in (
            (tr("Edit lessons"), self.editor),
            (tr("Class results"), self.class_view),
            (tr("PINs"), self.pins),
        ):
            self._stack.addWidget(view)
            self.tabs.append(tab := Button(name, partial(self._stack.setCurrentWidget, view)).plain())
            tab.setCheckable(True)
            group.addButton(tab)
        self.tabs[0].setChecked(True)
        layout = column(row(*self.tabs, None), (self._stack, 1))
        layout.setContentsMargins(12, GAP, 12, 12)
        self.setLayout(layout)
        for model in (editing, classroom):
            model.told.connect(banner.tell)
            model.failed.connect(banner.warn)
        self.pins.told.connect(banner.tell)
        editing.edited.connect(banner.hide)
        classroom.advanced.connect(banner.hide)
        editing.recover()

    def open_file(self, path: Path) -> None:
        """A folder is a class's work, and a file a lesson."""
        self.tabs[path.is_dir()].click()
        self.classroom.open(path) if path.is_dir() else self.editor.open(path)

    def close_models(self) -> None:
        self.editing.close()
        self.classroom.close()
