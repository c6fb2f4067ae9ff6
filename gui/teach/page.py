"""The teacher's screens, behind their PIN. They are built when they are first opened."""

from functools import cached_property, partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from engine.history.profiles import teachers_pin
from engine.wording import tr
from gui.banner import Banner
from gui.models.classroom import Classroom
from gui.models.coach import Coach
from gui.models.editing import Editing
from gui.pin_box import PinBox
from gui.teach.class_view import ClassView
from gui.teach.editor import Editor
from gui.teach.pins import Pins
from gui.theme import GAP
from gui.widgets import Button, centred, column, panel, row


class Desk(QWidget):
    def __init__(self, editing: Editing, classroom: Classroom, coach: Coach) -> None:
        super().__init__()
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


class TeachPage(QWidget):
    def __init__(self, coach: Coach, banner: Banner) -> None:
        super().__init__()
        self._coach, self._banner = coach, banner
        self.editing, self.classroom = Editing(), Classroom(coach.shelf)
        self.pin = PinBox()
        self._gate = QStackedWidget()
        self._gate.addWidget(panel(centred(column(self.pin))))
        self.setLayout(column(self._gate))
        for model in (self.editing, self.classroom):
            model.told.connect(banner.tell)
            model.failed.connect(banner.warn)
        self.editing.edited.connect(banner.hide)
        self.classroom.advanced.connect(banner.hide)

    @cached_property
    def desk(self) -> Desk:
        desk = Desk(self.editing, self.classroom, self._coach)
        desk.pins.told.connect(self._banner.tell)
        self._gate.addWidget(desk)
        self.editing.recover()
        return desk

    @property
    def unlocked(self) -> bool:
        return self._gate.currentIndex() != 0

    def lock(self) -> None:
        self._gate.setCurrentIndex(0)

    def close_models(self) -> None:
        self.editing.close()
        self.classroom.close()

    def showEvent(self, _: QShowEvent) -> None:
        if not self.unlocked:
            self.pin.ask(tr("Type the teacher's PIN"), teachers_pin(), self._unlock)
            self.setFocusProxy(self.desk.tabs[0] if self.unlocked else self.pin.entry)

    def _unlock(self) -> None:
        self._gate.setCurrentWidget(self.desk)
