"""The lessons by level, and other languages' after them, with how far the learner has come in each."""

from collections import Counter
from itertools import count, groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from engine.course.lessons import LessonFile
from engine.course.run import Purpose
from engine.paths import LESSONS
from engine.text.language import language_names, pack_of
from engine.wording import tr
from gui.models.coach import Coach
from gui.practice.outcome import level_name
from gui.theme import SMALL, font, grade_tone, look
from gui.widgets import plain_tip


class _LessonItem(QTreeWidgetItem):
    """Its exercises are listed when it is first opened."""

    def __init__(self, tree: QTreeWidget, file: LessonFile) -> None:
        super().__init__(tree, [file.lesson.title])
        self.file = file
        self.setToolTip(0, plain_tip(file.lesson.title))
        self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class LessonTree(QTreeWidget):
    def __init__(self, coach: Coach) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self._coach = coach
        self.lessons: list[_LessonItem] = []
        self._headings: list[QTreeWidgetItem] = []
        self._listed_for = ""  # the language that comes first
        self.setAccessibleName(tr("Lessons"))
        self.setExpandsOnDoubleClick(False)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.itemExpanded.connect(self._list_exercises)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        coach.shelf.changed.connect(self._fill)
        coach.journal.history_changed.connect(self._show_standings)
        coach.journal.learner_changed.connect(self._follow_learner)
        coach.began.connect(self._show_place)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange and self.parent():
            self._show_standings()
        super().changeEvent(event)

    def _follow_learner(self) -> None:
        if self._listed_for != pack_of(self._coach.own_accent):
            self._fill()

    def _fill(self) -> None:
        self.clear()
        self.lessons, self._headings = [], []

        own = pack_of(self._coach.own_accent)

        def group(file: LessonFile) -> str:
            if file.path.parent != LESSONS:
                return tr("Your lessons")
            pack = pack_of(file.lesson.language)
            return level_name(file.lesson.level) if pack == own else tr(language_names()[pack])

        def is_aside(file: LessonFile) -> bool:
            return file.path.parent == LESSONS and pack_of(file.lesson.language) != own

        self._listed_for = own
        for name, files in groupby(sorted(self._coach.shelf.lessons, key=is_aside), group):
            self._headings.append(heading := QTreeWidgetItem(self, [name]))
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            self.lessons += [_LessonItem(self, file) for file in files]
        self._show_standings()
        self._show_place()

    def _list_exercises(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _LessonItem) and not item.childCount():
            hidden = count(1)
            for exercise in item.file.lesson.exercises:
                secret = exercise.kind == "repeat" and not exercise.title
                name = tr("{0}. Listen, repeat").format(next(hidden)) if secret else exercise.name
                QTreeWidgetItem(item, [name]).setToolTip(0, plain_tip(name))
            self._show_standings()

    def _choose(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _LessonItem):
            item.setExpanded(False) if item.isExpanded() else self._coach.open_lesson(item.file)
        elif isinstance(lesson := item.parent(), _LessonItem):
            self._coach.open_exercise(lesson.file, lesson.indexOfChild(item))

    def _show_place(self) -> None:
        run, place = self._coach.run, self._coach.place
        self.selectionModel().clear()
        if run and place and run.purpose is Purpose.EXERCISE:
            for item in self.lessons:
                item.setExpanded(here := item.file.path == place[0].path)
                if here and (exercise := item.child(place[1])):
                    self.setCurrentItem(exercise)

    def _show_standings(self) -> None:
        standings, muted = self._coach.journal.standings, QColor(look.colours.muted)
        passes = Counter(lesson for (lesson, _), standing in standings.items() if standing.passed)
        self.setColumnWidth(1, QFontMetrics(font(SMALL)).horizontalAdvance("10/10") + 14)
        for heading in self._headings:
            heading.setFont(0, font(SMALL, bold=True))
            heading.setForeground(0, muted)
        for item in self.lessons:
            lesson = item.file.lesson
            item.setText(1, "")
            if passes[lesson.title] or item.childCount():
                found = [standings.get((lesson.title, exercise.name)) for exercise in lesson.exercises]
                passed = sum(bool(standing and standing.passed) for standing in found)
                _annotate(
                    item,
                    f"{passed}/{len(found)}" if passed else "",
                    "good" if passed == len(found) else "muted",
                )
                for number, standing in enumerate(found):
                    if child := item.child(number):
                        grade = standing.grade if standing else None
                        _annotate(
                            child,
                            f"{'✓ ' * bool(standing and standing.passed)}{grade or ''}",
                            grade_tone(grade),
                        )


def _annotate(item: QTreeWidgetItem, text: str, tone: str) -> None:
    item.setText(1, text)
    item.setFont(1, font(SMALL))
    item.setForeground(1, QColor(getattr(look.colours, tone)))
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
