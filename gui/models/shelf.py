"""The lessons that can be practised."""

from itertools import pairwise

from PySide6.QtCore import QObject, Signal

from engine.course.files import own_lessons_folder, read_lessons
from engine.course.lessons import LessonFile
from engine.paths import LESSONS
from gui.worker import Worker


class Shelf(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lessons: list[LessonFile] = []
        self.problems: list[str] = []
        self._worker = Worker()

    def reload(self) -> None:
        self._worker.run(lambda: read_lessons(own_lessons_folder(), LESSONS), self._show)

    def after(self, file: LessonFile) -> LessonFile | None:
        return next((later for earlier, later in pairwise(self.lessons) if earlier.path == file.path), None)

    def _show(self, found: tuple[list[LessonFile], list[str]]) -> None:
        self.lessons, self.problems = found
        self.changed.emit()
