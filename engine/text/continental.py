"""Text rules for languages that write 1.234,5 and put the day before the month."""

import re
import tomllib
from abc import ABC, abstractmethod
from pathlib import Path

from engine.text.forms import Forms, joined
from engine.text.rules import END, Rules, TextRules, any_of

_LONGEST_NUMBER = 12  # digits; more are read one by one
_GAP = r"[ \u00a0\u202f]"
_GROUPED = rf"[1-9]\d{{0,2}}(?:(?:\.\d{{3}}){{1,3}}|(?:{_GAP}\d{{3}}){{1,3}}|(?:,\d{{3}}){{2,3}})(?!\d)"
_AMOUNT = rf"(?P<whole>{_GROUPED}|\d+)(?:(?P<point>[.,])(?P<decimals>\d+))?"
_ROMAN = [
    tens + ones
    for tens in ("", "X", "XX")
    for ones in ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
]
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
ROMAN = f"(?-i:{any_of(_ROMAN[1:])})"


def value_of(numeral: str) -> int:
    """In digits, or Roman."""
    return int(numeral) if numeral.isdigit() else _ROMAN.index(numeral)


class ContinentalText(TextRules, ABC):
    """The words come from the pack's text.toml."""

    def __init__(self, folder: Path, numeric: Rules, words: Rules) -> None:
        """The language's own `numeric` rules are tried first, and its `words` last."""
        tables = tomllib.loads((folder / "text.toml").read_text(encoding="utf-8"))
        self._say, self._units, self._currencies = tables["words"], tables["units"], tables["currencies"]
        self._months, self._fractions = tables["months"].split(), tables["fractions"]
        titles, shortened, symbols = tables["titles"], tables["abbreviations"], tables["symbols"]
        currency = f"(?P<currency>{any_of(self._currencies)})"
        shared: Rules = [
            (rf"{currency}\s?{_AMOUNT}", self._money),
            (rf"{_AMOUNT}\s?{currency}(?!\s?\d)", self._money),
            (rf"([01]?\d|2[0-4]):([0-5]\d)(?!\d)(?:\s?h{END})?", lambda m: self.clock(int(m[1]), int(m[2]))),
            (r"(0?[1-9]|[12]\d|3[01])[/.-](0?[1-9]|1[0-2])[/.-](\d{4}|\d\d)(?!\d)", self._date),
            (rf"(?:{any_of(self._fractions)})(?![\d/])", lambda m: joined(self._fractions[m[0]])),
            (any_of(_FRACTIONS), lambda m: joined(self._fractions[_FRACTIONS[m[0]]])),
            (rf"{_AMOUNT}\s?(?P<unit>{any_of(self._units)}){END}", self._measure),
            (_AMOUNT, self._number),
        ]
        other: Rules = [
            (r"(?<![^\s(])[-−](?=\d)", lambda _: joined(self._say["minus"])),
            (r"(?<=\d)[-–](?=\d)", lambda _: joined(self._say["to"])),
            (any_of(symbols), lambda m: joined(symbols[m[0].lower()])),
            (rf"({any_of(titles)}){END}\.?", lambda m: joined(titles[m[1].lower()])),
            (rf"({any_of(shortened)})\.", lambda m: joined(shortened[m[1].lower()])),
        ]
        opener = re.compile(rf"\s+(?:[¿¡]|(?:{any_of(tables['openers'].split())})\b(?!\.))")
        super().__init__(numeric + shared, other + words, opener)

    @abstractmethod
    def whole(self, number: int, counting: bool = False) -> Forms:
        """In every gender. When `counting`, a noun follows."""

    @abstractmethod
    def clock(self, hour: int, minute: int) -> Forms: ...

    @abstractmethod
    def day(self, number: int) -> Forms: ...

    def _digits(self, text: str) -> Forms:
        return [" ".join(self.whole(int(digit))[0] for digit in text)]

    def _integer(self, text: str, counting: bool = False) -> Forms:
        if len(text) > _LONGEST_NUMBER:
            return self._digits(text)
        if text.startswith("0") and len(text) > 1:
            return joined(self._digits("0"), self._integer(text[1:])) + self._integer(text.lstrip("0") or "0")
        return self.whole(int(text), counting) + (self._digits(text) if len(text) > 4 else [])

    def _amount(self, match: re.Match[str], counting: bool = False) -> Forms:
        integer, decimals = re.sub(r"\D", "", match["whole"]), match["decimals"]
        if not decimals:
            return self._integer(integer, counting)
        point = self._say["comma" if match["point"] == "," else "point"]
        forms = joined(
            self._integer(integer)[:1], point, self._integer(decimals)[:1] + self._digits(decimals)
        )
        # Mexico writes a thousand as 1,000.
        return forms + (self._integer(integer + decimals)[:1] if len(decimals) == 3 else [])

    def _number(self, match: re.Match[str]) -> Forms:
        following = match.string[match.end() : match.end() + 30].lower().split()[:2]
        if match[0] in ("1", "01") and any(word.strip(".,") in self._months for word in following):
            return self.day(1)
        return self._amount(match, counting=bool(following) and following[0][0].isalpha())

    def _measure(self, match: re.Match[str]) -> Forms:
        return joined(self._amount(match, True), self._units[match["unit"].lower()][match["whole"] != "1"])

    def _money(self, match: re.Match[str]) -> Forms:
        names, cents = self._currencies[match["currency"]], match["decimals"] or "00"
        if len(cents) != 2:
            return joined(self._amount(match), names[1])
        integer = re.sub(r"\D", "", match["whole"])
        units, unit = self._integer(integer, True)[:2], names[integer != "1"]
        if cents == "00":
            return joined(units, unit)
        small, hundredth = self.whole(int(cents), True)[:1], names[2 + (cents != "01")]
        forms = joined(units, unit, self._say["and_cents"], small, f"|{hundredth}")
        forms += joined(units[:1], self._say["and_cents"], small, f"|{unit}")
        return joined(small, hundredth) + forms if integer == "0" else forms

    def _date(self, match: re.Match[str]) -> Forms:
        day, month, year = int(match[1]), int(match[2]), self._integer(match[3])[:1]
        of = self._say["of_month"]
        in_figures = joined(self.whole(day)[:1], self.whole(month)[:1], year)
        return joined(self.day(day), of, self._months[month - 1], of, year) + in_figures
