"""A language's phone inventory."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

Pronunciation = tuple[str, ...]  # symbols, each vowel with or without a stress digit

PAUSE = 0  # the models' class for anything that is not speech; phones follow it
_STRESS_MARKS = {"ˈ": "1", "ˌ": "2"}


def bare(symbol: str) -> str:
    return symbol.rstrip("012")


@dataclass(frozen=True)
class Phone:
    ipa: str
    kind: str
    confused: list[str]
    unstressed: str | None = None
    also: tuple[str, ...] = ()
    devoiced: str | None = None
    treble: bool = False


class PhoneSet:
    def __init__(self, phones: dict[str, Phone]) -> None:
        self._phones = phones
        self.symbols = ("", *phones)
        self.kinds = ("pause", *(phone.kind for phone in phones.values()))
        self.vowels = [number for number, kind in enumerate(self.kinds) if kind == "vowel"]
        self.treble = np.array([False, *(phone.treble for phone in phones.values())])
        # Two stand-ins follow the phones in a search: they take up speech that is not in the text.
        self.any_speech, self.any_vowel = len(self.symbols), len(self.symbols) + 1
        self._numbers = {
            symbol + stress: number
            for number, symbol in enumerate(phones, start=1)
            for stress in ("", "0", "1", "2")
        }
        self._from_ipa = {
            spelling: symbol for symbol, phone in phones.items() for spelling in (phone.ipa, *phone.also)
        } | {phone.unstressed: symbol + "0" for symbol, phone in phones.items() if phone.unstressed}

    @classmethod
    def load(cls, path: Path) -> Self:
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        return cls({symbol: Phone(**fields) for symbol, fields in table.items()})

    def __len__(self) -> int:
        """The number of model classes, the pause included."""
        return len(self.symbols)

    @property
    def palette(self) -> list[str]:
        """Every sound that is written differently, the unstressed vowels included."""
        return [
            s
            for symbol, phone in self._phones.items()
            for s in (symbol, symbol + "0")[: 1 + bool(phone.unstressed)]
        ]

    def number(self, symbol: str) -> int:
        return self._numbers[symbol]

    def is_vowel(self, symbol: str) -> bool:
        return self.kinds[self._numbers[symbol]] == "vowel"

    def confused_with(self, symbol: str) -> list[str]:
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
        if all(symbol in self._numbers for symbol in as_symbols):
            return tuple(s if self.is_vowel(s) else bare(s) for s in as_symbols)
        symbols, stress = [], ""
        for part in parts:
            stress = next((digit for mark, digit in _STRESS_MARKS.items() if mark in part), stress)
            if not (spelling := part.strip("./[]ˈˌ")):
                continue
            symbol = self._from_ipa.get(spelling, spelling.upper())
            if symbol not in self._numbers:
                raise KeyError(part)
            if stress and self.is_vowel(symbol):
                symbol, stress = bare(symbol) + stress, ""
            symbols.append(symbol)
        return tuple(symbols)
