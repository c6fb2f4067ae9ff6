"""English text rules: what each written item is spoken as."""

import re
import tomllib
from pathlib import Path

from engine.text import english_numbers as numbers
from engine.text.forms import Forms, joined
from engine.text.rules import END, LETTER, Rule, TextRules, any_of

_AMOUNT = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+"
_HALF_DAY = rf"(?:\s?(?P<half>[ap])(?:\.\s?m\.?|m){END})"
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTH = "|".join([*_MONTHS, *(rf"{month[:3]}t?\.?" for month in _MONTHS)])
_AFTER_MONTH = re.compile(rf"\b(?:{_MONTH})\s$", re.IGNORECASE)
_BEFORE_MONTH = re.compile(rf"\s(?:{_MONTH}){END}", re.IGNORECASE)
_SENTENCE_OPENER = re.compile(
    r"\s+(?:I|You|He|She|It|We|They|The|This|That|There|Then|A|An|My|Our|His|Her|But|And|So|Please"
    r"|What|When|Where|Why|Who|How|Is|Are|Do|Did|Can)\b(?!\.)"
)
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_FRACTIONS = {"½": (1, 2), "⅓": (1, 3), "⅔": (2, 3), "¼": (1, 4), "¾": (3, 4)}
_ROMAN = {
    "ii": 2,
    "iii": 3,
    "vii": 7,
    "viii": 8,
    "ix": 9,
    "xii": 12,
    "xiii": 13,
    "xiv": 14,
    "xv": 15,
    "xvi": 16,
}


class EnglishText(TextRules):
    """A letter that is spoken by its name is written with a full stop, as in the lexicon."""

    def __init__(self, folder: Path) -> None:
        tables = tomllib.loads((folder / "text.toml").read_text(encoding="utf-8"))
        self._units, self._currencies, self._titles = (
            tables["units"],
            tables["currencies"],
            tables["titles"],
        )
        shortened, symbols = tables["abbreviations"], tables["symbols"]
        currency, unit = (f"(?P<currency>{any_of(self._currencies)})", f"(?P<unit>{any_of(self._units)})")
        scale = rf"(?:\s?(?P<scale>thousand|million|billion|trillion|{any_of(_SCALES)}){END})?"
        numeric: list[tuple[str, Rule]] = [
            (rf"{currency}\s?(?P<amount>{_AMOUNT}){scale}", self._money),
            (rf"(?P<amount>{_AMOUNT}){scale}\s?{currency}(?!\s?\d)", self._money),
            (rf"(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d)(?!\d){_HALF_DAY}?", _time),
            (rf"(?P<hour>1[0-2]|0?[1-9])(?:\.(?P<minute>[0-5]\d))?{_HALF_DAY}", _time),
            (r"(?P<year>\d{4})-(?P<first>\d\d)-(?P<second>\d\d)(?!\d)", _date),
            (r"(?P<first>\d\d?)[/.](?P<second>\d\d?)[/.](?P<year>\d{4}|\d\d)(?!\d)", _date),
            (rf"(\d{{1,3}}(?:,\d{{3}}){{0,3}}|\d{{1,12}})(?:st|nd|rd|th){END}", _ordinal),
            (rf"([1-9]\d\d0|[1-9]0)'?s{END}", lambda m: numbers.decade(m[1])),
            (r"(\d{1,3})/(\d{1,3})(?!\d)", lambda m: _mixed(m, int(m[1]), int(m[2]))),
            (rf"(?P<amount>{_AMOUNT})\s?{unit}{END}", self._measure),
            (_AMOUNT, _number),
        ]
        other: list[tuple[str, Rule]] = [
            (any_of(_FRACTIONS), lambda m: _mixed(m, *_FRACTIONS[m[0]])),
            (r"(?<![^\s(])[-−](?=\d)", lambda _: ["minus", "negative"]),
            (r"(?<=\d)[-–](?=[$£€]?\d)", lambda _: ["to", "", "through"]),
            (r"#(?=\d)|no\.(?=\s?\d)", lambda _: ["number"]),
            (any_of(symbols), lambda m: joined(symbols[m[0]])),
            (rf"({any_of(self._titles)}){END}\.?", self._title),
            (rf"({any_of(shortened)})\.|(etc){END}", lambda m: joined(shortened[(m[1] or m[2]).lower()])),
            (rf"[a-z](?:\.[a-z])+{END}\.?", lambda m: [" ".join(f"{c}." for c in m[0][::2])]),
            (rf"(?:{any_of(_ROMAN)}){END}", lambda m: _roman(_ROMAN[m[0].lower()])),
            (rf"{LETTER}+(?:'{LETTER}+)*", lambda m: [m[0]]),
        ]
        super().__init__(numeric, other, _SENTENCE_OPENER)

    def _title(self, match: re.Match[str]) -> Forms:
        forms = joined(self._titles[match[1].lower()])
        before_name = match.string[match.end() : match.end() + 2].strip().isupper()
        return forms[::-1] if match[1].lower() == "st" and before_name and not _follows_name(match) else forms

    def _money(self, match: re.Match[str]) -> Forms:
        scale = (match["scale"] or "").lower()
        return numbers.money(match["amount"], self._currencies[match["currency"]], _SCALES.get(scale, scale))

    def _measure(self, match: re.Match[str]) -> Forms:
        singular, plural = self._units[match["unit"].lower()]
        # "a 5 km walk" takes the singular
        return joined(
            numbers.amount(match["amount"]), singular if match["amount"] == "1" else f"{plural}|{singular}"
        )


def _preceding(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 30) : match.start()]


def _follows_name(match: re.Match[str]) -> bool:
    """As "St." does in "on 3rd St." and "on Baker St.", but not in "Ask Dr. Ito"."""
    return bool(re.search(r"\w\s(?:\d+\w*|[A-Z][a-z]+)\s$", _preceding(match)))


def _time(match: re.Match[str]) -> Forms:
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    forms = numbers.clock(hour, minute)
    if not match["half"]:
        return forms
    forms = forms if minute else numbers.whole(hour) + forms
    return joined(forms, f"{match['half'].lower()}. m.")


def _date(match: re.Match[str]) -> Forms:
    """Day and month are accepted in either order, as writers differ."""
    first, second, years = (int(match["first"]), int(match["second"]), numbers.number(match["year"])[:3])
    forms = []
    for month, day in ((first, second), (second, first)):
        if 1 <= month <= 12 and 1 <= day <= 31:
            name, days = _MONTHS[month - 1], numbers.ordinal(day)[:1]
            forms += joined(name, "|the", days, years) + joined("the", days, "of", name, years)
    return forms + joined(numbers.whole(first), numbers.whole(second), years)


def _day_forms(match: re.Match[str], day: int) -> Forms:
    if 1 <= day <= 31 and _AFTER_MONTH.search(_preceding(match)):
        return joined("|the", numbers.ordinal(day))
    if 1 <= day <= 31 and _BEFORE_MONTH.match(match.string, match.end()):
        return joined("|the", numbers.ordinal(day), "of|")
    return []


def _ordinal(match: re.Match[str]) -> Forms:
    value = int(match[1].replace(",", ""))
    return numbers.ordinal(value) + _day_forms(match, value)


def _number(match: re.Match[str]) -> Forms:
    days = _day_forms(match, int(match[0])) if len(match[0]) <= 2 and match[0].isdigit() else []
    return days + numbers.number(match[0])


def _mixed(match: re.Match[str], top: int, bottom: int) -> Forms:
    forms = numbers.fraction(top, bottom)
    return joined("and", forms) + forms if re.search(r"\d\s?$", _preceding(match)) else forms


def _roman(value: int) -> Forms:
    return numbers.whole(value) + joined("the|", numbers.ordinal(value))
