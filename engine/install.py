"""The one part of the full model that Elocute does not ship: Whisper's weights."""

import json
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from engine.acoustic.whisper_weights import Weights, quantise
from engine.downloads import Download
from engine.errors import ElocuteError

COMPACT, FULL = "compact", "full"
# The checkpoint's header and its encoder. The decoder between them is most of the file.
_HEADER, _ENCODER = range(28_256), range(208_041_568, 290_403_936)


def _quantise_file(fetched: Path, target: Path) -> None:
    excerpt, left_out = fetched.read_bytes(), _ENCODER.start - 2 * len(_HEADER)
    tensors = {
        name: np.frombuffer(excerpt[start - left_out : end - left_out], "<f4").reshape(entry["shape"])
        for name, entry in json.loads(excerpt[8 : len(_HEADER)]).items()  # after the header's length
        if name.startswith("model.encoder.")
        for start, end in [entry["data_offsets"]]
    }
    with target.open("wb") as file:
        np.savez(file, allow_pickle=False, **quantise(tensors))


WHISPER = Download(
    publisher="openai/whisper-base",
    revision="e37978b90ca9030d5170a5c07aadb050351a65bb",
    file="model.safetensors",
    parts=(_HEADER, _ENCODER),
    sha256="7fe0bb3bd3e1d6c3594bd55672ad680a533781f836b0543af16a07919277a9e4",
    kept_as="whisper-base.npz",
    convert=_quantise_file,
)


def installed_weights() -> Weights | None:
    """None if they are absent or damaged."""
    try:
        with WHISPER.path.open("rb") as file:
            return dict(np.load(file))
    except (OSError, ValueError, EOFError, BadZipFile):
        return None


def required_weights() -> Weights:
    if (weights := installed_weights()) is None:
        state = "is damaged" if WHISPER.path.exists() else "is not installed"
        raise ElocuteError(f"The full model {state}. Run `elocute model install {FULL}`.")
    return weights
