"""Finds the recordings in a folder of hand-ins and plain audio files."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path

from engine.audio.files import SUFFIXES, decode_audio, read_audio
from engine.audio.units import Samples
from engine.containers import MEGABYTE
from engine.errors import ElocuteError
from engine.history.archive import SUFFIX, open_archive
from engine.history.records import SavedTake
from engine.paths import PACK_SUFFIX

_MOST_FILES, _MOST_AUDIO = 20_000, 100 * MEGABYTE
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
    audio: bytes = field(default=b"", repr=False)  # a take's, once `with_audio` has read it

    def samples(self) -> Samples:
        return decode_audio(BytesIO(self.audio)) if self.take else read_audio(self.path)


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


def with_audio(recordings: list[Recording], troubles: list[Trouble]) -> list[Recording]:
    """Each hand-in is opened once, since that takes as long as it has takes."""
    by_file: dict[Path, list[Recording]] = defaultdict(list)
    ready: list[Recording] = []
    for recording in recordings:
        (by_file[recording.path] if recording.take else ready).append(recording)
    for path, takes in by_file.items():
        try:
            with open_archive(path) as archive:
                read, size = [], 0
                for take in takes:
                    read.append(replace(take, audio=archive.audio(take.take)))
                    if (size := size + len(read[-1].audio)) > _MOST_AUDIO:
                        raise ValueError(
                            f"this lesson's takes pass the limit of {_MOST_AUDIO // MEGABYTE} MB"
                        )
            ready += read
        except ElocuteError as error:
            troubles.append((path, str(error)))
    return ready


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
