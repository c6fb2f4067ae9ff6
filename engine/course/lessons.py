"""Lesson files: TOML, or plain text with one sentence a line."""

import tomllib
from pathlib import Path
from typing import Annotated

import msgspec

from engine.errors import ElocuteError

_LARGEST_FILE = 1_000_000


class Exercise(msgspec.Struct, frozen=True):
    text: str


class Lesson(msgspec.Struct, frozen=True):
    title: str
    exercises: Annotated[tuple[Exercise, ...], msgspec.Meta(min_length=1)] = msgspec.field(name="exercise")
    language: str = "en"


def read_lesson(path: Path) -> Lesson:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError("it is larger than the limit of 1 MB")
        text = path.read_text(encoding="utf-8-sig")
        if not text.strip():
            raise ValueError("it is empty")
        if path.suffix.lower() == ".toml":
            return msgspec.convert(tomllib.loads(text), Lesson)
        lines = [{"text": line.strip()} for line in text.splitlines() if line.strip()]
        return msgspec.convert({"title": path.stem, "exercise": lines}, Lesson)
    except UnicodeError as error:
        raise ElocuteError(f"The lesson {path.name} is not UTF-8 text. Save it again as UTF-8.") from error
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise ElocuteError(f"The lesson {path.name} cannot be read: {error}.") from error


def read_lessons(*folders: Path) -> tuple[list[Lesson], list[str]]:
    """The lessons in file-name order, and a message for each file that is broken."""
    lessons, problems = [], []
    for path in (path for folder in folders for path in sorted(folder.glob("[!.]*"))):
        if path.suffix.lower() in (".toml", ".txt"):
            try:
                lessons.append(read_lesson(path))
            except ElocuteError as error:
                problems.append(str(error))
    return lessons, problems
