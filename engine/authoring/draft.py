"""A lesson while it is edited. Each change gives a new Draft, so that undoing is going back to the last."""

import dataclasses
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from engine.authoring.media import moved
from engine.authoring.writing import lesson_toml
from engine.course.files import LARGEST_LESSON, Reading, examine, examine_toml, own_lessons_folder
from engine.course.lessons import Exercise, Lesson
from engine.course.rules import Where, broken_rules
from engine.errors import ElocuteError
from engine.paths import home
from engine.saving import file_name, save_bytes, unused


class Draft(msgspec.Struct, frozen=True):
    lesson: Lesson
    origins: tuple[int | None, ...] = ()  # each exercise's place in `source`
    source: str = ""  # the TOML as it was opened
    file: str = ""  # in the lessons folder, once there is one

    def at(self, where: Where) -> Any:
        """`where` holds the names of attributes, and indices."""
        part: Any = self.lesson
        for step in where:
            part = part[step] if isinstance(step, int) else getattr(part, step)
        return part

    def changed(self, where: Where, value: object) -> Self:
        return replace(self, lesson=_changed(self.lesson, where, value))

    def spliced(self, start: int, end: int, exercises: tuple[Exercise, ...] = ()) -> Self:
        """With new exercises in place of those from `start` to `end`."""
        old = self.lesson.exercises
        origins = (*self.origins[:start], *[None] * len(exercises), *self.origins[end:])
        return replace(self.changed(("exercises",), (*old[:start], *exercises, *old[end:])), origins=origins)

    def swapped(self, first: int, second: int) -> Self:
        order = list(range(len(self.origins)))
        order[first], order[second] = second, first
        exercises = tuple(self.lesson.exercises[place] for place in order)
        return replace(
            self.changed(("exercises",), exercises), origins=tuple(self.origins[place] for place in order)
        )

    def rebased(self, sent: "Draft", saved: "Draft") -> Self:
        """An earlier or later version of `sent`, now that this has been written as `saved`."""
        places = {origin: place for place, origin in enumerate(sent.origins) if origin is not None}
        origins = tuple(None if origin is None else places.get(origin) for origin in self.origins)
        return replace(self, origins=origins, source=saved.source, file=saved.file)


def _changed(part: Any, where: Where, value: object) -> Any:
    if not where:
        return value
    if isinstance(step := where[0], int):
        return (*part[:step], _changed(part[step], where[1:], value), *part[step + 1 :])
    return replace(part, **{step: _changed(getattr(part, step), where[1:], value)})


def open_draft(path: Path) -> Draft:
    """Only a TOML file in the lessons folder is edited in place. Any other is copied."""
    reading, folder = examine(path), own_lessons_folder()
    in_place = bool(reading.source) and path.parent.resolve() == folder.resolve()
    lesson = moved(editable(reading, path.name), path.parent, folder)
    return Draft(lesson, tuple(range(len(lesson.exercises))), reading.source, path.name if in_place else "")


def editable(reading: Reading, name: str) -> Lesson:
    """An exercise that breaks a rule can be mended in the editor. What cannot be held there is refused."""
    broken = broken_rules(reading.lesson) if reading.lesson else ()
    mendable = {p for p in broken if p.where[:1] == ("exercise",) and p.where[-1] not in ("audio", "picture")}
    others = [problem for problem in reading.problems if problem not in mendable]
    return dataclasses.replace(reading, problems=others).usable(name)


def save_draft(draft: Draft) -> Draft:
    """Under a new name if the file was changed elsewhere meanwhile, so that neither version is lost."""
    source = lesson_toml(draft.lesson, draft.source, draft.origins)
    if len(source.encode()) > LARGEST_LESSON:
        raise ElocuteError("The lesson is larger than the limit of 1 MB. Split it.")
    examine_toml(source).usable(draft.lesson.title)
    path = own_lessons_folder() / (draft.file or f"{file_name(draft.lesson.title)}.toml")
    if path.exists() and not (draft.file and examine(path).source == draft.source):
        path = unused(path)
    save_bytes(path, source.encode())
    return Draft(draft.lesson, tuple(range(len(draft.origins))), source, path.name)


def _drafts() -> Path:
    return home() / "drafts"


def keep_unsaved(name: str, draft: Draft | None) -> None:
    """None forgets it. Each running copy of the app uses its own `name`."""
    if draft:
        save_bytes(_drafts() / f"{name}.json", msgspec.json.encode(draft))
    else:
        with suppress(OSError):
            (_drafts() / f"{name}.json").unlink()


def latest_unsaved() -> tuple[str, Draft] | None:
    for path in sorted(_drafts().glob("*.json"), key=lambda path: path.stat().st_mtime, reverse=True):
        with suppress(OSError, msgspec.DecodeError):
            return path.stem, msgspec.json.decode(path.read_bytes(), type=Draft)
    return None
