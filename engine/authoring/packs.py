"""A lesson and its media as one zip file, which may come from anyone."""

import hashlib
import string
import time
from collections.abc import Callable
from functools import cache
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from engine.authoring.media import LARGEST_MEDIA, keep_media, media_name, read_media, with_media
from engine.authoring.writing import lesson_toml
from engine.containers import MEGABYTE, open_container
from engine.course.files import LARGEST_LESSON, examine_toml, own_lessons_folder, put_away
from engine.course.lessons import LessonFile
from engine.errors import ElocuteError
from engine.saving import file_name, saving

_LESSON = "lesson.toml"
_MOST_FILES, _MOST_BYTES = 1000, 200 * MEGABYTE
_PATIENCE, _LONGEST_DOWNLOAD = 15, 600  # seconds


def export_pack(file: LessonFile, path: Path) -> None:
    """The lesson is written afresh, so that the teacher's comments and file names stay at home."""
    with saving(path) as stream, ZipFile(stream, "w") as pack:

        @cache
        def add(name: str) -> str:
            content = read_media(file.path.parent / name)
            if (kept := media_name(name, content)) not in pack.namelist():
                pack.writestr(kept, content)
            if len(pack.namelist()) >= _MOST_FILES or stream.tell() > _MOST_BYTES - 2 * LARGEST_LESSON:
                raise ElocuteError(
                    f"A pack holds at most {_MOST_FILES:,} files and {_MOST_BYTES // MEGABYTE} MB."
                )
            return kept

        source = lesson_toml(with_media(file.lesson, add))
        if len(source.encode()) > LARGEST_LESSON:
            raise ElocuteError("The lesson is larger than the limit of 1 MB. Split it.")
        pack.writestr(_LESSON, source, ZIP_DEFLATED)


def install_pack(path: Path) -> LessonFile:
    """An earlier pack of the same title is moved into the folder `replaced`."""
    with open_container(path, "an Elocute lesson pack", _MOST_FILES, _MOST_BYTES) as pack:
        lesson = examine_toml(pack.read(_LESSON, LARGEST_LESSON).decode("utf-8-sig")).usable(path.name)
        # All are read once before any is kept, so that a bad pack leaves nothing behind.
        with_media(lesson, cache(lambda name: media_name(name, pack.read(name, LARGEST_MEDIA))))
        lesson = with_media(lesson, cache(lambda name: keep_media(name, pack.read(name, LARGEST_MEDIA))))
    target = own_lessons_folder() / f"{file_name(lesson.title)}.{_digest(lesson.title)}.pack.toml"
    content = lesson_toml(lesson).encode()
    if len(content) > LARGEST_LESSON:
        raise ElocuteError(f"Cannot open {path.name}: its lesson is larger than the limit of 1 MB.")
    with saving(target) as file:
        file.write(content)
        if target.exists() and read_media(target) != content:
            put_away(target)
    return LessonFile(lesson, target)


def install_from_address(address: str, cancelled: Callable[[], bool] = lambda: False) -> LessonFile:
    if not address.strip().lower().startswith("https://"):
        raise ElocuteError("A lesson's address must begin with https://.")
    opener = request.OpenerDirector()  # with no handler for other schemes, so that no redirect leaves https
    for handler in (
        request.ProxyHandler,
        request.HTTPSHandler,
        request.HTTPRedirectHandler,
        request.HTTPErrorProcessor,
        request.HTTPDefaultErrorHandler,
        request.UnknownHandler,
    ):
        opener.add_handler(handler())
    deadline = time.monotonic() + _LONGEST_DOWNLOAD
    with TemporaryDirectory() as folder:
        path = Path(folder, "the download")
        try:
            with (
                opener.open(quote(address.strip(), safe=string.punctuation), timeout=_PATIENCE) as response,
                path.open("wb") as file,
            ):
                while piece := response.read1(2**16):
                    file.write(piece)
                    if file.tell() + (response.length or 0) > _MOST_BYTES:
                        raise ValueError(f"it is larger than the limit of {_MOST_BYTES // MEGABYTE} MB")
                    if time.monotonic() > deadline or cancelled():
                        raise ValueError("it took too long")
        except (OSError, ValueError, HTTPException) as error:
            cause = error if isinstance(error, HTTPError) else getattr(error, "reason", error)
            raise ElocuteError(f"The lesson could not be downloaded: {cause}.") from error
        return install_pack(path)


def _digest(title: str) -> str:
    """Titles such as "Unit 1" and "Unit 1!" give the same file name."""
    return hashlib.sha256(title.encode()).hexdigest()[:6]
