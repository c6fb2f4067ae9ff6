"""A language's own practice material: its placement reading and its minimal pairs."""

from collections import defaultdict
from functools import cache, cached_property

import msgspec

from engine.paths import ASSETS
from engine.text.language import Language
from engine.text.phones import Pronunciation, bare

Pair = tuple[str, str]


class Material(msgspec.Struct, frozen=True):
    first_sentence: str
    placement: str
    pairs: str

    @property
    def word_pairs(self) -> list[Pair]:
        return [
            (first, second)
            for pair in self.pairs.split(",")
            for first, second in [pair.strip().split(None, 1)]
        ]


@cache
def material_of(code: str) -> Material:
    return msgspec.toml.decode(
        (ASSETS / code.partition("-")[0] / "coaching.toml").read_bytes(), type=Material
    )


def contrast(first: Pronunciation, second: Pronunciation) -> Pair | None:
    """The one phone in which they differ, in each; "" where a word lacks it."""
    ones, others = list(map(bare, first)), list(map(bare, second))
    for end in (0, -1):
        while ones and others and ones[end] == others[end]:
            del ones[end], others[end]
    return ("".join(ones), "".join(others)) if max(len(ones), len(others)) == 1 else None


class MinimalPairs:
    def __init__(self, language: Language) -> None:
        self._language = language

    def for_mistake(self, expected: str, heard: str | None) -> list[Pair]:
        """The word with the expected phone comes first. If no pair fits, a usual confusion's does."""
        phone = bare(expected)
        rivals = [heard, *self._language.phones.confused_with(phone), *self._language.phones.own]
        return next(filter(None, (self._by_contrast.get((phone, r)) for r in rivals if r is not None)), [])

    @cached_property
    def _by_contrast(self) -> dict[Pair, list[Pair]]:
        found = defaultdict(list)
        for first, second in material_of(self._language.code).word_pairs:
            said = [self._language.read(word).words[0].pronunciations[0] for word in (first, second)]
            if phones := contrast(*said):
                found[phones].append((first, second))
                found[phones[1], phones[0]].append((second, first))
        return dict(found)
