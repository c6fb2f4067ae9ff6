"""Fetches parts of a published file, from the model hub or from a copy of it."""

import hashlib
import shutil
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path

from engine.errors import ElocuteError
from engine.paths import ROOT, home

_PIECE = 2**18
_PATIENCE = 10  # seconds without an answer

Pieces = Generator[bytes, None, None]


@dataclass(frozen=True)
class Download:
    publisher: str
    revision: str
    file: str
    parts: tuple[range, ...]  # of its bytes
    sha256: str  # of those parts, joined
    kept_as: str
    convert: Callable[[Path, Path], object] = shutil.move

    @property
    def length(self) -> int:
        return sum(map(len, self.parts))

    @property
    def size(self) -> str:
        return f"{self.length / 1e6:.0f} MB"

    @property
    def file_name(self) -> str:
        return self.file.rpartition("/")[2]

    @property
    def path(self) -> Path:
        """The user's own copy, or else the one that a portable build carries."""
        own, carried = (folder / "models" / self.kept_as for folder in (home(), ROOT))
        return carried if carried.exists() and not own.exists() else own

    def matches(self, path: Path) -> bool:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256

    def install(self, source: Path | None = None) -> Generator[int, None, None]:
        """Works as it is iterated, and gives the bytes that it has so far. Close it to cancel.

        `source` is the publisher's file, or a folder that holds it. Without one the hub is asked,
        and a download goes on from where it stopped.
        """
        target = home() / "models" / self.kept_as
        unfinished = target.with_suffix(".copying" if source else ".downloading")
        copy = source / self.file_name if source and source.is_dir() else source
        read = partial(_from_file, copy) if copy else self._from_hub
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with unfinished.open("wb" if source else "ab") as file:
                yield file.tell()
                before = 0
                for part in self.parts:
                    wanted, before = part[max(0, file.tell() - before) :], before + len(part)
                    with closing(read(wanted)) as pieces:
                        for piece in pieces if wanted else ():
                            file.write(piece)
                            yield file.tell()
            if not self.matches(unfinished):
                unfinished.unlink()
                raise ElocuteError(
                    f"{source} does not hold {self.publisher}'s {self.file_name}: its checksum is wrong."
                    if source
                    else "The download was damaged on its way: its checksum is wrong. Try again."
                )
            self.convert(unfinished, target.with_suffix(".partial"))
            target.with_suffix(".partial").replace(target)
            for leftover in (".copying", ".downloading"):
                target.with_suffix(leftover).unlink(missing_ok=True)
        except OSError as error:
            raise ElocuteError(f"Cannot use {error.filename or target.parent}: {error.strerror}.") from error

    def _from_hub(self, wanted: range) -> Pieces:
        """By range, since `hf_hub_download` takes the whole file and cannot resume."""
        from huggingface_hub import get_session, hf_hub_url

        url = hf_hub_url(self.publisher, self.file, revision=self.revision)
        headers = {"Range": f"bytes={wanted.start}-{wanted.stop - 1}", "Accept-Encoding": "identity"}
        try:
            with get_session().stream("GET", url, headers=headers, timeout=_PATIENCE) as response:
                if response.status_code != HTTPStatus.PARTIAL_CONTENT:
                    raise ConnectionError(f"the server answered {response.status_code}")
                yield from response.iter_bytes(_PIECE)
        except Exception as error:  # the hub's HTTP library, and so its errors, changes between releases
            raise ElocuteError(
                f"{self.publisher} could not be downloaded ({str(error).rstrip('.')}). "
                "Check the connection and try again: what has arrived is kept."
            ) from error


def _from_file(path: Path, wanted: range) -> Pieces:
    with path.open("rb") as file:
        file.seek(wanted.start)
        for start in wanted[::_PIECE]:
            yield file.read(min(_PIECE, wanted.stop - start))
