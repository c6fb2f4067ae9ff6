"""A learner's takes as one file: a zip of JSON and Opus, which holds no PIN."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from engine.coaching.level import take_level
from engine.coaching.mistakes import without_flags
from engine.containers import MEGABYTE, Container, open_container
from engine.errors import ElocuteError
from engine.history.records import Review, SavedTake
from engine.history.takes import History
from engine.saving import file_name, saving, unused
from engine.text.language import known_code, phones_of
from engine.wording import tr

SUFFIX = ".elocute-takes"
_FORMAT = 1
_COVER = "learner.json"
_MOST_FILES, _MOST_BYTES, _LARGEST_ENTRY = 400_000, 8_000 * MEGABYTE, 20 * MEGABYTE
_BATCH = 200  # takes in a transaction


class Cover(msgspec.Struct, frozen=True):
    format: int
    name: str
    id: str
    reviews: list[Review] = []


class Archive:
    def __init__(self, container: Container) -> None:
        self._container = container
        self.cover = container.decode(_COVER, Cover, MEGABYTE)
        if self.cover.format > _FORMAT:
            raise ValueError("it was written by a newer Elocute. Update this one")

    def takes(self) -> Iterator[SavedTake]:
        for name in self._container.names:
            if name.startswith("takes/") and name.endswith(".json"):
                yield self._container.decode(name, SavedTake, _LARGEST_ENTRY)

    def audio(self, take: str) -> bytes:
        return self._container.read(f"takes/{take}.opus", _LARGEST_ENTRY)


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    with open_container(path, "a file of Elocute takes", _MOST_FILES, _MOST_BYTES) as container:
        yield Archive(container)


def export_takes(history: History, path: Path, lesson: str | None = None) -> int:
    """Of one lesson, or all. Returns how many there were."""
    cover = Cover(_FORMAT, history.profile.name, history.profile.id, [] if lesson else history.reviews())
    if lesson and not any(row.lesson == lesson for row in history.rows()):
        raise ElocuteError(tr("There is nothing to hand in yet. Record some of “{0}” first.").format(lesson))
    with saving(path) as file, ZipFile(file, "w") as archive:
        archive.writestr(_COVER, msgspec.json.encode(cover))
        for take, audio in history.everything(lesson):
            archive.writestr(f"takes/{take.id}.json", msgspec.json.encode(take), ZIP_DEFLATED)
            archive.writestr(f"takes/{take.id}.opus", audio)
        return len(archive.namelist()) // 2


def hand_in(history: History, lesson: str, folder: Path) -> Path:
    path = unused(folder / f"{file_name(history.profile.name)}_{file_name(lesson)}{SUFFIX}")
    export_takes(history, path, lesson)
    return path


def import_takes(history: History, path: Path) -> int:
    """Returns how many were new. After a failure it can be run again."""
    added = 0
    with open_archive(path) as archive:
        takes = archive.takes()
        while batch := list(islice(takes, _BATCH)):
            added += history.add((_checked(take), archive.audio(take.id)) for take in batch)
        here = {(r.language, r.phone): r.due for r in history.reviews()}
        history.schedule(
            r for r in archive.cover.reviews if r.due > here.get((r.language, r.phone), date.min)
        )
    return added


def _checked(take: SavedTake) -> SavedTake:
    """A take that the progress page cannot use would spoil that page for good."""
    try:
        phones = phones_of(take.result.language)
        known_code(take.accent)
        take_level(take.result)
        without_flags(take.result, take.dismissed)
        for word in take.result.words:
            for phone in word.phones:
                phones.number(phone.phone)
                phones.number(phone.heard or phone.phone)
    except (LookupError, ValueError) as error:
        raise ValueError(f"the take {take.id} in it is damaged") from error
    return take
