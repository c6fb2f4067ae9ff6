"""The synthetic voices that can be installed, as each language's voices.toml lists them."""

from functools import cache

import msgspec

from engine.downloads import Download
from engine.paths import ASSETS


class Voice(msgspec.Struct, frozen=True):
    file: str
    bytes: int
    sha256: str
    slowness: float
    phones: dict[str, str] = {}  # where it needs other symbols than `written_as` gives


class Catalogue(msgspec.Struct, frozen=True):
    publisher: str
    revision: str
    written_as: str
    symbols: str
    respell: list[tuple[str, str]]
    carriers: list[str]
    small: str
    before_consonant: dict[str, str]
    before_vowel: dict[str, str]
    voices: dict[str, Voice]


@cache
def catalogues() -> dict[str, Catalogue]:
    """By accent."""
    found = [msgspec.toml.decode(path.read_bytes(), type=Catalogue) for path in ASSETS.glob("*/voices.toml")]
    return {accent: catalogue for catalogue in found for accent in catalogue.voices}


def voice_download(accent: str) -> Download:
    catalogue = catalogues()[accent]
    voice = catalogue.voices[accent]
    parts = (range(voice.bytes),)
    return Download(
        catalogue.publisher, catalogue.revision, voice.file, parts, voice.sha256, f"voice-{accent}.onnx"
    )


def has_voice(accent: str) -> bool:
    """Whether there is one, installed or not."""
    return accent in catalogues()
