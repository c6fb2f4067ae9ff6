"""How each sound is made: a tip, example words, and the features that its picture is drawn from."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from engine.text.language import Language

# From the front of the mouth to the back.
Place = Literal[
    "lips", "lip_and_teeth", "teeth", "ridge", "behind_ridge", "curled", "palate", "velum", "uvula", "throat"
]


class Articulation(msgspec.Struct, frozen=True):
    words: str
    tip: str
    place: Place | None = None  # None for a vowel, and for a glide that is shaped like one
    manner: Literal["stop", "fricative", "nasal", "lateral", "tap", "trill", "glide"] = "glide"
    voiced: bool = False
    aspirated: bool = False  # only where that tells it from another sound
    lips: Literal["neutral", "spread", "round"] = "neutral"
    height: float = 0.5
    back: float = 0.5
    then: str | None = None

    @property
    def has_voice(self) -> bool:
        return self.voiced or self.place is None


def articulation(ipa: str, language: Language) -> Articulation:
    return _guide(language.folder)[ipa]


@cache
def _guide(folder: Path) -> dict[str, Articulation]:
    table = tomllib.loads((folder / "sounds.toml").read_text(encoding="utf-8"))

    def fields(ipa: str) -> dict[str, Any]:
        return (fields(table[ipa]["like"]) if "like" in table[ipa] else {}) | dict(table[ipa])

    return {ipa: msgspec.convert(fields(ipa), Articulation) for ipa in table}
