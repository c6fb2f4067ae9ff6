"""Reading lesson files: TOML, or plain text with one sentence a line."""

import tomllib
from pathlib import Path

import msgspec

from engine.course.lessons import Exercise, Lesson, LessonFile
from engine.course.rules import broken_rules
from engine.errors import ElocuteError
from engine.paths import home

_LARGEST_FILE = 1_000_000
SUFFIXES = (".toml", ".txt")


def own_lessons_folder() -> Path:
    return home() / "lessons"


def read_lesson(path: Path) -> Lesson:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError("it is larger than the limit of 1 MB")
        text = path.read_text(encoding="utf-8-sig")
        if not text.strip():
            raise ValueError("it is empty")
        if path.suffix.lower() == ".toml":
            lesson = msgspec.convert(tomllib.loads(text), Lesson)
        else:
            lines = filter(None, map(str.strip, text.splitlines()))
            lesson = Lesson(title=path.stem, exercises=tuple(Exercise(text=line) for line in lines))
        if problem := next(broken_rules(lesson), None):
            raise ValueError(problem.message.rstrip("."))
        return lesson
    except UnicodeError as error:
        raise ElocuteError(f"The lesson {path.name} is not UTF-8 text. Save it again as UTF-8.") from error
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise ElocuteError(f"The lesson {path.name} cannot be read: {error}.") from error


def read_lessons(*folders: Path) -> tuple[list[LessonFile], list[str]]:
    """The lessons in file-name order, and a message for each file that is broken."""
    lessons, problems = [], []
    for path in (path for folder in folders for path in sorted(folder.glob("[!.]*"))):
        if path.suffix.lower() in SUFFIXES:
            try:
                lessons.append(LessonFile(read_lesson(path), path))
            except ElocuteError as error:
                problems.append(str(error))
    return lessons, problems
