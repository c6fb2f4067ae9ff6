"""The lessons that can be practised, kept in step with their folder."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from engine.course.files import own_lessons_folder, read_lessons
from engine.course.lessons import LessonFile, in_language
from engine.paths import LESSONS
from gui.worker import Worker

Found = tuple[list[LessonFile], list[str], list[str]]


class Shelf(QObject):
    changed = Signal()
    added = Signal(object)  # a LessonFile
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.lessons: list[LessonFile] = []
        self.problems: list[str] = []
        self._worker, self._downloader = Worker(), Worker()
        self._watcher = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=250)  # an editor saves in several steps
        self._settling.timeout.connect(self.reload)
        for signal in (self._watcher.directoryChanged, self._watcher.fileChanged):
            signal.connect(lambda _: self._settling.start())

    def reload(self, then: Callable[[], object] = lambda: None) -> None:
        def read() -> Found:
            folder = own_lessons_folder()
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
            return *read_lessons(folder, LESSONS), [str(path) for path in (folder, *folder.glob("*.*"))]

        def show(found: Found) -> None:
            if unwatched := set(found[2]) - {*self._watcher.files(), *self._watcher.directories()}:
                self._watcher.addPaths(list(unwatched))
            if found[:2] != (self.lessons, self.problems):
                self.lessons, self.problems, _ = found
                self.changed.emit()
            then()

        self._worker.run(read, show, self.failed.emit)

    def add_pack(self, source: Path | str) -> None:
        """A file, or an address."""

        def install() -> LessonFile:
            from engine.authoring.packs import install_from_address, install_pack  # slow to import

            if isinstance(source, Path):
                return install_pack(source)
            return install_from_address(source, lambda: self._downloader.closing)

        self._downloader.run(
            install, lambda file: self.reload(lambda: self.added.emit(file)), self.failed.emit
        )

    def after(self, file: LessonFile) -> LessonFile | None:
        return next(
            (
                later
                for earlier, later in pairwise(in_language(self.lessons, file.lesson.language))
                if earlier.path == file.path
            ),
            None,
        )
