"""A language's phone inventory."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

Pronunciation = tuple[str, ...]  # symbols; a vowel's may carry its stress, as a digit or as ˈ

PAUSE = 0  # the models' class for anything that is not speech; phones follow it
_STRESS_MARKS = {"ˈ": "1", "ˌ": "2"}


def bare(symbol: str) -> str:
    return symbol.strip("012ˈ")


def is_stressed(symbol: str) -> bool:
    return symbol.endswith("1") or symbol.startswith("ˈ")


@dataclass(frozen=True)
class Phone:
    """The head of each phones.toml explains its fields."""

    ipa: str
    kind: str
    confused: Sequence[str] = ()
    unstressed: str | None = None
    also: tuple[str, ...] = ()
    devoiced: str | None = None
    treble: bool = False
    stressed: str | None = None
    foreign: bool = False
    english: str | None = None


class PhoneSet:
    def __init__(self, phones: dict[str, Phone]) -> None:
        self._phones = phones
        self.symbols = ("", *phones)
        self.own = [symbol for symbol, phone in phones.items() if not phone.foreign]
        self.kinds = ("pause", *(phone.kind for phone in phones.values()))
        self.vowels = [number for number, kind in enumerate(self.kinds) if kind == "vowel"]
        self.treble = np.array([False, *(phone.treble for phone in phones.values())])
        # Two stand-ins follow the phones in a search: they take up speech that is not in the text.
        self.any_speech, self.any_vowel = len(self.symbols), len(self.symbols) + 1
        self._numbers = {
            form: number
            for number, (symbol, phone) in enumerate(phones.items(), start=1)
            for form in (symbol, phone.stressed or symbol, *(symbol + d for d in "012" if symbol.isupper()))
        }
        self._from_ipa = {
            spelling: symbol for symbol in self.own for spelling in (phones[symbol].ipa, *phones[symbol].also)
        } | {phone.unstressed: symbol + "0" for symbol, phone in phones.items() if phone.unstressed}

    @classmethod
    def load(cls, path: Path) -> Self:
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        return cls({symbol: Phone(**{"ipa": symbol} | fields) for symbol, fields in table.items()})

    def __len__(self) -> int:
        """The number of model classes, the pause included."""
        return len(self.symbols)

    @property
    def palette(self) -> list[str]:
        """Every sound that is written differently, the unstressed vowels included."""
        return [s for own in self.own for s in (own, own + "0")[: 1 + bool(self._phones[own].unstressed)]]

    @property
    def from_english(self) -> dict[str, str]:
        """The phone that each of some English ones teaches."""
        return {phone.english: symbol for symbol, phone in self._phones.items() if phone.english}

    def spelled_as(self, ipa: str, kind: str) -> str | None:
        """Its own phone of that kind that can be written so."""
        symbol = self._from_ipa.get(ipa)
        return symbol if symbol and self._phones[bare(symbol)].kind == kind else None

    def with_stress(self, vowel: str, digit: str) -> str:
        """`digit` is ARPAbet's: 1 for the main stress, 2 for a lesser one, 0 for none."""
        plain = bare(vowel)
        return plain + digit if plain.isupper() else (digit == "1" and self._phones[plain].stressed) or plain

    def stressed_at(self, said: Pronunciation, place: int, left: str) -> Pronunciation:
        """With the main stress moved to that vowel, and the digit `left` where it was."""
        return tuple(
            self.with_stress(s, "1" if i == place else left) if i == place or is_stressed(s) else s
            for i, s in enumerate(said)
        )

    def number(self, symbol: str) -> int:
        return self._numbers[symbol]

    def is_vowel(self, symbol: str) -> bool:
        return self.kinds[self._numbers[symbol]] == "vowel"

    def confused_with(self, symbol: str) -> Sequence[str]:
        return self._phones[bare(symbol)].confused

    def devoiced(self, symbol: str) -> str | None:
        return self._phones[bare(symbol)].devoiced

    def ipa(self, symbol: str) -> str:
        phone = self._phones[bare(symbol)]
        return phone.unstressed if phone.unstressed and symbol.endswith("0") else phone.ipa

    def parse(self, pin: str) -> Pronunciation:
        """Space-separated symbols or IPA. Raises KeyError with the first part that is neither."""
        parts = [part for part in pin.replace("ː", "").split() if part.strip("./[]")]
        as_symbols = tuple(part.upper() for part in parts)
        if all(map(self._may_be_pinned, as_symbols)):
            return tuple(s if self.is_vowel(s) else bare(s) for s in as_symbols)
        symbols, stress = [], ""
        for part in parts:
            stress = next((digit for mark, digit in _STRESS_MARKS.items() if mark in part), stress)
            if not (spelling := part.strip("./[]ˈˌ")):
                continue
            symbol = self._from_ipa.get(spelling, spelling.upper())
            if not self._may_be_pinned(symbol):
                raise KeyError(part)
            if stress and self.is_vowel(symbol):
                symbol, stress = self.with_stress(symbol, stress), ""
            symbols.append(symbol)
        return tuple(symbols)

    def _may_be_pinned(self, symbol: str) -> bool:
        return symbol in self._numbers and not self._phones[bare(symbol)].foreign
