"""Pictures and recordings of lessons, stored under a digest of their content."""

import hashlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from engine.audio.files import SUFFIXES
from engine.containers import MEGABYTE
from engine.course.files import own_lessons_folder
from engine.course.lessons import Lesson
from engine.errors import ElocuteError
from engine.saving import save_bytes

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
LARGEST_MEDIA = 20 * MEGABYTE


def media_name(name: str, content: bytes) -> str:
    """Nothing of the given name but a known suffix survives, so it cannot lead anywhere else."""
    if (suffix := PurePosixPath(name).suffix.lower()) not in (*PICTURES, *SUFFIXES):
        raise ElocuteError(f"“{name[:60]}” is not a picture or a recording of a kind that Elocute shows.")
    return f"media/{hashlib.sha256(content).hexdigest()[:20]}{suffix}"


def keep_media(name: str, content: bytes, folder: Path | None = None) -> str:
    """Returns its name within the lessons' folder."""
    kept = media_name(name, content)
    save_bytes((folder or own_lessons_folder()) / kept, content)
    return kept


def read_media(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_MEDIA + 1)
    except OSError as error:
        raise ElocuteError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > LARGEST_MEDIA:
        raise ElocuteError(f"{path.name} is larger than the limit of {LARGEST_MEDIA // MEGABYTE} MB.")
    return content


def with_media(lesson: Lesson, rename: Callable[[str], str]) -> Lesson:
    def renamed(name: str) -> str:
        return name and rename(name)

    exercises = (
        replace(
            exercise,
            picture=renamed(exercise.picture),
            audio=renamed(exercise.audio),
            turns=tuple(replace(turn, audio=renamed(turn.audio)) for turn in exercise.turns),
        )
        for exercise in lesson.exercises
    )
    return replace(lesson, exercises=tuple(exercises))


def moved(lesson: Lesson, source: Path, target: Path) -> Lesson:
    """With its media copied from one folder to another."""
    if source.resolve() == target.resolve():
        return lesson
    return with_media(lesson, lambda name: keep_media(name, read_media(source / name), target))
