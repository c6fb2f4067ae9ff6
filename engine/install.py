"""Fetches and keeps the one part of the full model that Elocute does not ship: Whisper's weights."""

import hashlib
import json
from collections.abc import Generator
from contextlib import closing
from functools import partial
from http import HTTPStatus
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from engine.acoustic.whisper_weights import Weights, quantise
from engine.audio.units import Floats
from engine.errors import ElocuteError
from engine.paths import home

COMPACT, FULL = "compact", "full"
PUBLISHER, CHECKPOINT = "openai/whisper-base", "model.safetensors"
_REVISION = "e37978b90ca9030d5170a5c07aadb050351a65bb"
# The checkpoint's header and its encoder. The decoder between them is most of the file.
_HEADER, _ENCODER = range(28_256), range(208_041_568, 290_403_936)
_SHA256 = "7fe0bb3bd3e1d6c3594bd55672ad680a533781f836b0543af16a07919277a9e4"
DOWNLOAD_BYTES = len(_HEADER) + len(_ENCODER)
DOWNLOAD_SIZE = f"{DOWNLOAD_BYTES / 1e6:.0f} MB"
_PIECE = 2**18
_PATIENCE = 10  # seconds without an answer

Pieces = Generator[bytes, None, None]


def weights_path() -> Path:
    return home() / "models" / "whisper-base.npz"


def installed_weights() -> Weights | None:
    """None if they are absent or damaged."""
    try:
        with weights_path().open("rb") as file:
            return dict(np.load(file))
    except (OSError, ValueError, EOFError, BadZipFile):
        return None


def required_weights() -> Weights:
    if (weights := installed_weights()) is None:
        state = "is damaged" if weights_path().exists() else "is not installed"
        raise ElocuteError(f"The full model {state}. Run `elocute model install {FULL}`.")
    return weights


def install_full(source: Path | None = None) -> Generator[int, None, None]:
    """Works as it is iterated, and gives the bytes that it has so far. Close it to cancel.

    `source` is the publisher's checkpoint, or a folder that holds it. Without one the hub is
    asked, and a download goes on from where it stopped.
    """
    target = weights_path()
    unfinished = target.with_suffix(".copying" if source else ".downloading")
    read = partial(_from_file, source / CHECKPOINT if source.is_dir() else source) if source else _from_hub
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb" if source else "ab") as file:
            yield file.tell()
            for wanted in (_HEADER[file.tell() :], _ENCODER[max(0, file.tell() - len(_HEADER)) :]):
                with closing(read(wanted)) as pieces:
                    for piece in pieces if wanted else ():
                        file.write(piece)
                        yield file.tell()
        excerpt = unfinished.read_bytes()
        if hashlib.sha256(excerpt).hexdigest() != _SHA256:
            unfinished.unlink()
            raise ElocuteError(
                f"{source} does not hold {PUBLISHER}'s {CHECKPOINT}: its checksum is wrong."
                if source
                else "The download was damaged on its way: its checksum is wrong. Try again."
            )
        with target.with_suffix(".partial").open("wb") as file:
            np.savez(file, allow_pickle=False, **quantise(_tensors(excerpt)))
        target.with_suffix(".partial").replace(target)
        for leftover in (".copying", ".downloading"):
            target.with_suffix(leftover).unlink(missing_ok=True)
    except OSError as error:
        raise ElocuteError(f"Cannot use {error.filename or target.parent}: {error.strerror}.") from error


def _from_file(path: Path, wanted: range) -> Pieces:
    with path.open("rb") as file:
        file.seek(wanted.start)
        for start in wanted[::_PIECE]:
            yield file.read(min(_PIECE, wanted.stop - start))


def _from_hub(wanted: range) -> Pieces:
    """By range, since `hf_hub_download` takes the whole file and cannot resume."""
    from huggingface_hub import get_session, hf_hub_url

    url = hf_hub_url(PUBLISHER, CHECKPOINT, revision=_REVISION)
    headers = {"Range": f"bytes={wanted.start}-{wanted.stop - 1}", "Accept-Encoding": "identity"}
    try:
        with get_session().stream("GET", url, headers=headers, timeout=_PATIENCE) as response:
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:
                raise ConnectionError(f"the server answered {response.status_code}")
            yield from response.iter_bytes(_PIECE)
    except Exception as error:  # the hub's HTTP library, and so its errors, changes between releases
        raise ElocuteError(
            f"The full model could not be downloaded ({str(error).rstrip('.')}). "
            "Check the connection and try again: what has arrived is kept."
        ) from error


def _tensors(excerpt: bytes) -> dict[str, Floats]:
    left_out = _ENCODER.start - 2 * len(_HEADER)
    return {
        name: np.frombuffer(excerpt[start - left_out : end - left_out], "<f4").reshape(entry["shape"])
        for name, entry in json.loads(excerpt[8 : len(_HEADER)]).items()  # after the header's length
        if name.startswith("model.encoder.")
        for start, end in [entry["data_offsets"]]
    }
