"""Finds the recordings in a folder of hand-ins and plain audio files."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from engine.audio.files import SUFFIXES, decode_audio, read_audio
from engine.audio.units import Samples
from engine.errors import ElocuteError
from engine.history.archive import SUFFIX, open_archive
from engine.history.records import SavedTake
from engine.paths import PACK_SUFFIX

_MOST_FILES = 20_000
_PAPERWORK = (".json", ".csv", ".html", ".txt", ".toml", ".xlsx", ".ini", ".db", PACK_SUFFIX)
EXPORT_NOTE = ".elocute-export"
Trouble = tuple[Path, str]


@dataclass(frozen=True)
class Recording:
    path: Path
    time: float
    typed_name: str = ""
    take: str = ""  # within a hand-in. Its own grade is not trusted, only what it was a try at
    profile: str = ""
    lesson: str = ""
    exercise: str = ""
    step: int = 0
    from_file: bool = True

    def samples(self) -> Samples:
        if not self.take:
            return read_audio(self.path)
        with open_archive(self.path) as archive:
            audio = archive.audio(self.take)
        try:
            return decode_audio(BytesIO(audio))
        except ElocuteError as error:
            raise ElocuteError(f"{error}.") from error


def find_work(folder: Path) -> tuple[list[Recording], list[Trouble]]:
    """A take that was handed in twice is found once."""
    if not folder.is_dir():
        raise ElocuteError(f"{folder} is not a folder.")
    found: dict[object, Recording] = {}
    troubles: list[Trouble] = []
    for path in _files(folder, troubles):
        try:
            if path.suffix.lower() == SUFFIX:
                with open_archive(path) as archive:
                    cover = archive.cover
                    takes = [_handed_in(path, cover.name, cover.id, take) for take in archive.takes()]
                found |= {(take.typed_name, take.take): take for take in takes}
                troubles += [] if takes else [(path, "It holds no takes.")]
            elif path.suffix.lower() in SUFFIXES:
                found[path] = Recording(path, path.stat().st_mtime)
            elif path.suffix.lower() == ".zip":
                troubles.append((path, "Unzip it into this folder first."))
            elif path.suffix.lower() not in _PAPERWORK:
                troubles.append((path, "It is not a hand-in, or a kind of recording that Elocute reads."))
        except (ElocuteError, OSError) as error:
            troubles.append((path, str(error)))
    return list(found.values()), troubles


def _files(folder: Path, troubles: list[Trouble]) -> Iterator[Path]:
    count = 0
    for parent, folders, names in os.walk(
        folder, onerror=lambda e: troubles.append((Path(e.filename), f"{e.strerror}."))
    ):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        if EXPORT_NOTE in names:  # or those copies would be graded as new work
            names = [name for name in names if not Path(parent, name).with_suffix(".TextGrid").exists()]
        if (count := count + len(names) + 1) > _MOST_FILES:
            raise ElocuteError(
                f"{folder} holds more than the limit of {_MOST_FILES:,} files. Choose the class's own folder."
            )
        for name in sorted(names):
            if not name.startswith((".", "~")):
                yield Path(parent, name)


def _handed_in(path: Path, name: str, profile: str, take: SavedTake) -> Recording:
    return Recording(
        path, take.time, name, take.id, profile, take.lesson, take.exercise, take.step, take.from_file
    )
