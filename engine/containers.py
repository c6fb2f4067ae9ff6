"""The zip files that people exchange. Any of them may be hostile, so nothing is unpacked unchecked."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from engine.errors import ElocuteError

MEGABYTE = 1_000_000
Shape = TypeVar("Shape")


class Container:
    def __init__(self, file: ZipFile) -> None:
        self._file = file
        self.names = file.namelist()

    def read(self, name: str, limit: int) -> bytes:
        entry = self._file.getinfo(name)
        if entry.file_size > limit:
            raise ValueError(f"{name[:60]} in it is larger than the limit of {limit // MEGABYTE} MB")
        with self._file.open(entry) as content:
            return content.read(entry.file_size)  # so that a false size unpacks no more than it states

    def decode(self, name: str, shape: type[Shape], limit: int) -> Shape:
        return msgspec.json.decode(self.read(name, limit), type=shape)


@contextmanager
def open_container(path: Path, what: str, most_files: int, most_bytes: int) -> Iterator[Container]:
    """A ValueError raised inside becomes a message about the file."""
    try:
        too_large = f"it is larger than the limit of {most_bytes // MEGABYTE:,} MB"
        if path.stat().st_size > most_bytes:
            raise ValueError(too_large)
        with ZipFile(path) as file:
            entries = file.infolist()
            if len(entries) > most_files:
                raise ValueError(f"it holds more than the limit of {most_files:,} files")
            if sum(entry.file_size for entry in entries) > most_bytes:
                raise ValueError(f"unpacked, {too_large}")
            if any(e.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or e.flag_bits & 1 for e in entries):
                raise ValueError("it has a password, or an unusual kind of compression")
            yield Container(file)
        return
    except (BadZipFile, KeyError, EOFError, zlib.error, NotImplementedError, msgspec.MsgspecError):
        cause = f"it is damaged, or is not {what}"
    except OSError as error:
        cause = error.strerror or str(error)
    except ValueError as error:
        cause = str(error)
    raise ElocuteError(f"Cannot open {path.name}: {cause}.")
