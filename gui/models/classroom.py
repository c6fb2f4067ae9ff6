"""The folder of work that the teacher has open."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from engine.classroom.gradebook import Gradebook, Marked
from engine.classroom.markbook import Markbook, Ruling, update_markbook
from engine.classroom.names import read_names
from engine.classroom.summary import Summary, summarise
from engine.course.lessons import LessonFile
from engine.errors import ElocuteError
from engine.wording import tr
from gui.models.shelf import Shelf
from gui.worker import Worker

Result = TypeVar("Result")


class Classroom(QObject):
    changed = Signal()
    advanced = Signal(int, int)  # recordings done, and all
    told = Signal(str)
    failed = Signal(str)

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self.folder: Path | None = None
        self.book: Gradebook | None = None
        self.summary: Summary | None = None
        self.busy = False
        self._shelf, self._worker = shelf, Worker()
        self._request = 0

    def open(self, folder: Path, lesson: LessonFile | None = None, strictness: int | None = None) -> None:
        """Without a lesson, the one that the hand-ins name."""
        request = self._request = self._request + 1
        lessons = self._shelf.lessons

        def grade() -> Gradebook:
            from engine.classroom.opening import open_gradebook  # the engine is slow to import

            return open_gradebook(folder, lesson, lessons, None, strictness, progress)

        def progress(done: int, total: int) -> None:
            if request != self._request or self._worker.closing:
                raise ElocuteError("Stopped.")
            self.advanced.emit(done, total)

        def fail(problem: str) -> None:
            if request == self._request:
                self.stop()
                self.failed.emit(problem)

        self.folder, self.book, self.summary, self.busy = folder, None, None, True
        self.changed.emit()
        self._renew(grade, fail)

    def stop(self) -> None:
        self._request += 1
        self.busy = False
        self.changed.emit()

    def set_names(self, pasted: str) -> None:
        self._mark(lambda book: setattr(book, "names", read_names(pasted)))

    def set_owner(self, file: str, name: str) -> None:
        self._mark(lambda book: book.owners.update({file: name}))

    def overrule(self, take: Marked, change: Callable[[Ruling], Ruling]) -> None:
        """`change` is given the ruling as it is by then, so that quick clicks all count."""
        key = take.graded.id
        self._mark(lambda book: book.rulings.update({key: change(book.rulings.get(key, Ruling()))}))

    def export(self, write: Callable[[Gradebook, Path], object], path: Path) -> None:
        if book := self.book:
            self.run(lambda: write(book, path), lambda _: self.told.emit(tr("Saved in {0}.").format(path)))

    def run(self, job: Callable[[], Result], done: Callable[[Result], None]) -> None:
        self._worker.run(job, done, self.failed.emit)

    def close(self) -> None:
        self._worker.close(finish_jobs=not self.busy)

    def _mark(self, change: Callable[[Markbook], object]) -> None:
        if book := self.book:
            self._renew(
                lambda: replace(book, markbook=update_markbook(book.folder, change)), self.failed.emit
            )

    def _renew(self, make: Callable[[], Gradebook], fail: Callable[[str], None]) -> None:
        request = self._request

        def show(made: tuple[Gradebook, Summary]) -> None:
            if request == self._request:
                (self.book, self.summary), self.busy = made, False
                self.changed.emit()

        self._worker.run(lambda: (book := make(), summarise(book)), show, fail)
