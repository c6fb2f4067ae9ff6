"""Writing a file whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from engine.errors import ElocuteError


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """What was at `path` stays until the new content is on the disk."""
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise ElocuteError(f"{path.name} could not be saved in {path.parent}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def save_bytes(path: Path, content: bytes) -> None:
    with saving(path) as file:
        file.write(content)


def file_name(title: str) -> str:
    """One that every system allows."""
    name = re.sub(r"[^\w-]+", "-", title).strip("-")[:60] or "untitled"
    return f"{name}-1" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name) else name


def unused(path: Path) -> Path:
    """The same, or with a number if that is taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not each.exists())
