"""Planted errors: the text is changed, so that a rightly spoken phone becomes a known mistake."""

from dataclasses import dataclass

import numpy as np

from engine.text.language import Language
from engine.text.phones import PAUSE, Pronunciation, bare, is_stressed

_PHONE_SHARE = 1 / 8
_DROPPED_SHARE, _STRESS_SHARE, _UNRELATED_SHARE, _REAL_WORD_SHARE = 0.12, 0.08, 0.2, 0.5


@dataclass(frozen=True)
class Plant:
    asked: Pronunciation
    position: int | None  # of the wrong phone; None if the stress was moved instead
    said: int = PAUSE  # the pause stands for a dropped phone


class Planter:
    def __init__(self, language: Language) -> None:
        self._phones = phones = language.phones
        self._real_words = {tuple(map(bare, said)) for _, said in language.lexicon}
        symbols = phones.own
        self._alike = {
            s: [o for o in symbols if o != s and phones.is_vowel(o) == phones.is_vowel(s)] for s in symbols
        }
        self._confusable = {
            s: [o for o in symbols if s in phones.confused_with(o) or o in phones.confused_with(s)]
            for s in symbols
        }
        self._consonants = [s for s in symbols if not phones.is_vowel(s)]

    def plant(
        self, said: Pronunciation, accepted: tuple[Pronunciation, ...], rng: np.random.Generator
    ) -> Plant | None:
        """Perhaps one error in the word, never one that leaves an accepted pronunciation."""
        if rng.random() < _STRESS_SHARE and (moved := self._move_stress(said, rng)):
            return moved
        if rng.random() > _PHONE_SHARE * len(said):
            return None
        options = self._dropped(said, rng) if rng.random() < _DROPPED_SHARE else self._substituted(said, rng)
        right = {tuple(map(bare, form)) for form in accepted}
        options = [option for option in options if tuple(map(bare, option.asked)) not in right]
        if rng.random() < _REAL_WORD_SHARE:  # or the scorer would learn to spot odd spellings
            options = [o for o in options if tuple(map(bare, o.asked)) in self._real_words] or options
        return options[rng.integers(len(options))] if options else None

    def _substituted(self, said: Pronunciation, rng: np.random.Generator) -> list[Plant]:
        others = self._alike if rng.random() < _UNRELATED_SHARE else self._confusable
        return [
            Plant(
                (*said[:i], symbol.replace(bare(symbol), other), *said[i + 1 :]),
                i,
                self._phones.number(symbol),
            )
            for i, symbol in enumerate(said)
            if self._phones.ipa(symbol) == self._phones.ipa(bare(symbol))  # a reduced vowel could be any
            for other in others[bare(symbol)]
        ]

    def _dropped(self, said: Pronunciation, rng: np.random.Generator) -> list[Plant]:
        i = len(said) if rng.random() < 0.6 else int(rng.integers(len(said)))
        neighbours = said[max(0, i - 1) : i + 1]
        return [
            Plant((*said[:i], extra, *said[i:]), i) for extra in self._consonants if extra not in neighbours
        ]

    def _move_stress(self, said: Pronunciation, rng: np.random.Generator) -> Plant | None:
        weak = [
            i for i, symbol in enumerate(said) if self._phones.is_vowel(symbol) and not is_stressed(symbol)
        ]
        if not weak or not any(map(is_stressed, said)):
            return None
        return Plant(self._phones.stressed_at(said, weak[rng.integers(len(weak))], "0"), None)
