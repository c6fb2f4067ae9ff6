"""The lesson in the editor, with undo. Unsaved work is written aside as it changes."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from engine.audio.files import encode_audio
from engine.audio.gain import model_recording
from engine.audio.units import Samples
from engine.authoring.check import exercise_problems, first_error
from engine.authoring.draft import Draft, editable, keep_unsaved, latest_unsaved, open_draft, save_draft
from engine.authoring.media import keep_media, read_media
from engine.authoring.packs import export_pack
from engine.course.files import examine_pasted, own_lessons_folder, put_away
from engine.course.lessons import Exercise, Lesson, LessonFile, language_in
from engine.course.rules import Problem, Where, broken_rules
from engine.history.records import new_identifier
from engine.text.language import pack_of
from engine.wording import tr
from gui.models.shelf import Shelf
from gui.worker import Worker

Result = TypeVar("Result")
_MOST_UNDOS = 500
LESSON = -1  # in place of an exercise's number: the lesson's own details


class Editing(QObject):
    edited = Signal()
    rearranged = Signal()  # the form must be built again
    told = Signal(str)
    failed = Signal(str)

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self._shelf = shelf
        shelf.changed.connect(self._follow_file)
        self.draft = self._on_disk = _blank()
        self.current = LESSON
        self._undos: list[tuple[Draft, int]] = []
        self._redos: list[tuple[Draft, int]] = []
        self._typing_in: Where | None = None
        self._name, self._saving = new_identifier(), False
        self._worker = Worker()
        self._keeping = QTimer(self, singleShot=True, interval=300)
        self._keeping.timeout.connect(self._keep)

    @property
    def unsaved(self) -> bool:
        return self.draft.lesson != self._on_disk.lesson

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    @property
    def file(self) -> LessonFile:
        return LessonFile(self.draft.lesson, own_lessons_folder() / (self.draft.file or "unsaved"))

    def recover(self) -> None:
        def restore(found: tuple[str, Draft] | None) -> None:
            if found and not self.unsaved:
                self._name = found[0]
                self._begin(found[1], on_disk=False)
                self.told.emit(tr("Your unsaved work on “{0}” is back.").format(found[1].lesson.title))

        self._worker.run(latest_unsaved, restore)

    def new(self) -> None:
        self._begin(_blank(pack_of(self.draft.lesson.language)), on_disk=True)

    def open(self, path: Path) -> None:
        self._worker.run(
            lambda: open_draft(path), lambda draft: self._begin(draft, bool(draft.file)), self.failed.emit
        )

    def select(self, number: int) -> None:
        self.current, self._typing_in = number, None
        self.rearranged.emit()

    def amend(self, where: Where, value: object, field: Where | None = None) -> None:
        """Typing in one field is undone in one step. `field` is the one being typed in, if not `where`."""
        if self.draft.at(where) != value:
            self._change(self.draft.changed(where, value), joins=(field or where) == self._typing_in)
            self._typing_in = field or where

    def rearrange(self, where: Where, value: object) -> None:
        self.adopt(self.draft.changed(where, value), self.current)

    def set_language(self, pack: str) -> None:
        """The old language's accent goes with it."""
        if pack != pack_of(self.draft.lesson.language):
            self.adopt(self.draft.changed(("language",), pack).changed(("accent",), ""), self.current)

    def adopt(self, draft: Draft, current: int) -> None:
        self._change(draft, joins=False)
        self.select(current)

    def add(self, exercises: tuple[Exercise, ...]) -> None:
        place = len(self.draft.origins) if self.current == LESSON else self.current + 1
        self.adopt(self.draft.spliced(place, place, exercises), place)

    def paste(self, text: str) -> None:
        def add(exercises: tuple[Exercise, ...]) -> None:
            if not self.draft.lesson.exercises and (evident := language_in(exercises)):
                self.set_language(evident)
            self.add(exercises)

        self._worker.run(
            lambda: editable(examine_pasted(text, ""), tr("that you pasted")).exercises, add, self.failed.emit
        )

    def delete(self) -> None:
        if self.current != LESSON:
            draft = self.draft.spliced(self.current, self.current + 1)
            self.adopt(draft, min(self.current, len(draft.origins) - 1))

    def move(self, by: int) -> None:
        if self.current != LESSON and 0 <= self.current + by < len(self.draft.origins):
            self.adopt(self.draft.swapped(self.current, self.current + by), self.current + by)

    def undo(self) -> None:
        self._travel(self._undos, self._redos)

    def redo(self) -> None:
        self._travel(self._redos, self._undos)

    def attach(self, where: Where, source: Path | Samples) -> None:
        def keep() -> str:
            if isinstance(source, Path):
                return keep_media(source.name, read_media(source))
            return keep_media("recorded.opus", encode_audio(model_recording(source)))

        owner = self.draft.at(where[:-1])
        self._worker.run(keep, lambda name: self._attach_to(owner, where, name), self.failed.emit)

    def find_problems(self, done: Callable[[list[Problem]], None]) -> None:
        """Those of the part that is shown."""
        lesson, current = self.draft.lesson, self.current

        def find() -> list[Problem]:
            if current == LESSON:
                return [
                    problem
                    for problem in broken_rules(lesson)
                    if problem.where[:1] not in ((), ("exercise",))
                ]
            alone = replace(lesson, exercises=(lesson.exercises[current],))
            broken = [problem for problem in broken_rules(alone) if problem.where[:1] == ("exercise",)]
            return [*broken, *exercise_problems(alone, alone.exercises[0])]

        self._worker.run(
            find,
            lambda found: done(found) if (lesson, current) == (self.draft.lesson, self.current) else None,
        )

    def checked(self, then: Callable[[], object], for_others: bool = True) -> None:
        """Goes to the first error, if there is one. Only a lesson `for_others` needs a title of its own."""
        lesson = self.draft.lesson
        renamed = for_others and lesson.title != self._on_disk.lesson.title
        titles = [
            file.lesson.title for file in self._shelf.lessons if renamed and file.path != self.file.path
        ]
        trial = lesson if for_others else replace(lesson, title="preview")

        def answer(error: Problem | None) -> None:
            if not error:
                then()
            elif lesson is self.draft.lesson:
                self.select(int(error.where[1]) if error.where[:1] == ("exercise",) else LESSON)
                self.failed.emit(tr("Mend this first: {0}").format(error.message))

        self._worker.run(lambda: first_error(trial, titles), answer, self.failed.emit)

    def save(self) -> None:
        def write() -> None:
            # A second press would see the first as somebody else's change.
            if self.unsaved and not self._saving:
                self._saving, draft = True, self.draft
                self._worker.run(
                    lambda: save_draft(draft), lambda saved: self._note_saved(draft, saved), fail
                )

        def fail(problem: str) -> None:
            self._saving = False
            self.failed.emit(problem)

        self.checked(write)

    def run(self, job: Callable[[], Result], done: Callable[[Result], None]) -> None:
        self._worker.run(job, done, self.failed.emit)

    def export(self, path: Path) -> None:
        file, done = self.file, tr("The pack is in {0}. Send it to your learners.").format(path)
        self._worker.run(lambda: export_pack(file, path), lambda _: self.told.emit(done), self.failed.emit)

    def close(self) -> None:
        if self._keeping.isActive():
            self._keep()
        self._worker.close(finish_jobs=True)

    def remove(self) -> None:
        def removed(kept: Path) -> None:
            self.new()
            self._shelf.reload()
            self.told.emit(tr("The lesson is removed. Its file is kept as {0}.").format(kept))

        path = self.file.path
        self.run(lambda: put_away(path), removed)

    def _follow_file(self) -> None:
        """An edit by hand shows here, unless it would overwrite one that was made here."""
        now = next((file.lesson for file in self._shelf.lessons if file.path == self.file.path), None)
        if now and now != self.draft.lesson and not self.unsaved:
            self.open(self.file.path)

    def _attach_to(self, owner: object, where: Where, name: str) -> None:
        with suppress(IndexError):  # it was moved or deleted meanwhile
            if self.draft.at(where[:-1]) is owner:
                self.rearrange(where, name)

    def _note_saved(self, sent: Draft, saved: Draft) -> None:
        """Every version that can be gone back to now belongs to the file as it was saved."""
        self._on_disk, self._saving = saved, False
        self.draft = self.draft.rebased(sent, saved)
        self._undos, self._redos = (
            [(d.rebased(sent, saved), n) for d, n in each] for each in (self._undos, self._redos)
        )
        self._keep()
        self.edited.emit()
        self._shelf.reload()
        moved = tr("The file had been changed elsewhere, so your version is saved as {0}.")
        self.told.emit(
            (moved if sent.file not in ("", saved.file) else tr("Saved as {0}.")).format(saved.file)
        )

    def _begin(self, draft: Draft, on_disk: bool) -> None:
        self.draft, self._on_disk = draft, draft if on_disk else _blank()
        self._undos, self._redos = [], []
        self._keeping.start()
        self.select(LESSON)
        self.edited.emit()

    def _change(self, draft: Draft, joins: bool) -> None:
        if not joins:
            self._undos = [*self._undos[-_MOST_UNDOS:], (self.draft, self.current)]
        self.draft, self._redos = draft, []
        self._edit()

    def _travel(self, source: list[tuple[Draft, int]], target: list[tuple[Draft, int]]) -> None:
        if source:
            target.append((self.draft, self.current))
            self.draft, current = source.pop()
            self.select(current)
            self._edit()

    def _edit(self) -> None:
        if not self._keeping.isActive():
            self._keeping.start()
        self.edited.emit()

    def _keep(self) -> None:
        self._keeping.stop()
        name, draft = self._name, self.draft if self.unsaved else None
        self._worker.run(lambda: keep_unsaved(name, draft), failed=self.failed.emit)


def _blank(language: str = "en") -> Draft:
    return Draft(Lesson(title="", language=language))
