"""French text rules: what each written item is spoken as."""

import re
from pathlib import Path

from engine.text.continental import ROMAN, ContinentalText, value_of
from engine.text.forms import Forms, joined, spelled_number
from engine.text.french_words import LINKED, UNLINKED
from engine.text.rules import END, LETTER, Rules

_WORD = rf"(?:nord|sud)-est{END}|(?:(?<=-)t-)?{LETTER}+(?:'\s?{LETTER}+)*"
_RUNS_ON = re.compile(r"(?:[^\S\n]*\n?[^\S\n]*|-)[«\"“]?\s?\w")
_PRONOUN = re.compile(rf"-(?:ils?|elles?|on|y|en){END}", re.IGNORECASE)
_INVERTED = {"on", "ils", "elles", "nous", "vous", "les", "en"}


class FrenchText(ContinentalText):
    def __init__(self, folder: Path) -> None:
        ordinal = rf"(er|ère|re|ème|ᵉʳ|ᵉ|e|nde?)s?{END}"
        numeric: Rules = [
            (rf"([01]?\d|2[0-4])\s?h(?:\s?([0-5]\d))?{END}", lambda m: self.clock(int(m[1]), int(m[2] or 0))),
            (rf"([1-9]\d{{0,2}}){ordinal}", _ordinal),
        ]
        words: Rules = [
            (rf"(?!(?-i:Ver|Vers|Ire)\b)({ROMAN}){ordinal}", _ordinal),
            (rf"(?={LETTER}{{2}})({ROMAN}){END}", lambda m: self.whole(value_of(m[1]))),
            (_WORD, self._word),
        ]
        super().__init__(folder, numeric, words)

    def whole(self, number: int, counting: bool = False) -> Forms:
        words = spelled_number(number, "fr")
        forms = [words]
        if 1100 <= number < 2000:
            forms += joined(
                self.whole(number // 100)[:1], "cent", self.whole(number % 100) if number % 100 else ""
            )
        if number % 100 // 10 in (7, 9):  # Belgium and Switzerland
            head = spelled_number(number - number % 100, "fr") if number > 100 else ""
            ones = {0: "", 1: "et un"}.get(number % 10, spelled_number(number % 10, "fr"))
            forms += joined(head, "septante" if number % 100 < 80 else "nonante", ones)
        return forms + [f"{form}e" for form in forms if form.endswith("un")]

    def clock(self, hour: int, minute: int) -> Forms:
        def named(number: int) -> Forms:
            return [re.sub(r"un$", "une", spelled_number(number, "fr"))]

        def hours(number: int) -> Forms:
            forms = joined(named(number), "heures") + joined(named(number % 12 or 12), "heures")
            return list(dict.fromkeys(forms)) + {0: ["minuit"], 12: ["midi"], 24: ["minuit"]}.get(number, [])

        if not minute:
            return hours(hour)
        forms = joined(hours(hour), named(minute) + {15: ["et quart"], 30: ["et demie"]}.get(minute, []))
        left = ["le quart"] if minute == 45 else named(60 - minute)
        return forms + (joined(hours(hour + 1), "moins", left) if minute > 30 else [])

    def day(self, number: int) -> Forms:
        return ["premier"] if number == 1 else self.whole(number)[:1]

    def _word(self, match: re.Match[str]) -> Forms:
        """No liaison crosses punctuation, or follows a pronoun that ends its verb, as in "sont-ils allés"."""
        text, word = match.string, "".join(match[0].split())
        inverted = (
            text[match.start() - 1 : match.start()] == "-" and word.lower().removeprefix("t-") in _INVERTED
        )
        if _PRONOUN.match(text, match.end()):
            return [word + LINKED]
        links = _RUNS_ON.match(text, match.end()) and (not inverted or text[match.end()] == "-")
        return [word if links else word + UNLINKED]


def _ordinal(match: re.Match[str]) -> Forms:
    number, ending = value_of(match[1]), match[2].lower()
    if number == 1:
        return ["premier" if ending in ("er", "ᵉʳ") else "première"]
    if ending.startswith("nd"):
        return [f"seco{ending}"]
    return [spelled_number(number, "fr", "ordinal").replace("vingtsième", "vingtième")]
