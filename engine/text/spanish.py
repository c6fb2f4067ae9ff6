"""Spanish text rules: what each written item is spoken as."""

import re
from pathlib import Path

from engine.text.continental import ROMAN, ContinentalText, value_of
from engine.text.forms import Forms, joined, spelled_number
from engine.text.rules import END, LETTER, Rules

_ONE = re.compile(r"(veinti)?uno$")
_ONE_THOUSAND = re.compile(r"(veinti)?uno(?= (?:mil|millones)\b)")


def _shortened(match: re.Match[str]) -> str:
    return "veintiún" if match[1] else "un"


def _ordinal(number: int, ending: str = "o") -> str:
    words = spelled_number(number, "es", "ordinal")
    return re.sub(r"o\b", "a", words) if ending in "aª" else words[:-1] if ending == "er" else words


class SpanishText(ContinentalText):
    def __init__(self, folder: Path) -> None:
        numeric: Rules = [(rf"([1-9]\d?)\.?([ºª]|er)(?!\s?[cf]{END}){END}", self._ordinal)]
        words: Rules = [
            (rf"(?<=siglo )(?P<numeral>{ROMAN}){END}", self._roman),
            (rf"(?={LETTER}{{2}})(?P<numeral>{ROMAN}){END}", self._roman),
            (rf"{LETTER}+(?:'{LETTER}+)*", lambda m: [m[0]]),
        ]
        super().__init__(folder, numeric, words)

    def whole(self, number: int, counting: bool = False) -> Forms:
        words = _ONE_THOUSAND.sub(_shortened, spelled_number(number, "es"))
        before_noun = _ONE.sub(_shortened, words)
        feminine = re.sub(r"uno$", "una", words.replace("ientos", "ientas"))
        return list(
            dict.fromkeys([before_noun, feminine, words] if counting else [words, before_noun, feminine])
        )

    def clock(self, hour: int, minute: int) -> Forms:
        def named(number: int) -> Forms:
            return [spelled_number(number, "es").replace("uno", "una")]

        hours = list(dict.fromkeys(named(hour) + named(hour % 12 or 12)))
        if not minute:
            return joined(hours, "|en punto|horas")
        forms = joined(hours[-1:], {15: "y cuarto", 30: "y media"}[minute]) if minute in (15, 30) else []
        forms += joined(hours, "y|", self.whole(minute)[:1])
        if minute > 30:
            left, coming = ["cuarto"] if minute == 45 else self.whole(60 - minute)[:1], named(hour % 12 + 1)
            forms += joined(coming, "menos", left) + joined(left, "para las|para la", coming)
        return forms

    def day(self, number: int) -> Forms:
        return ["uno", "primero"] if number == 1 else self.whole(number)[:1]

    def _ordinal(self, match: re.Match[str]) -> Forms:
        number, ending = int(match[1]), match[2].lower()
        # People type º for degrees too.
        degrees = joined(self.whole(number, True)[:1], "grados") if ending == "º" and number > 1 else []
        ordinal = [_ordinal(number, ending)]
        return (degrees + ordinal if number > 10 else ordinal + degrees) + self.whole(number)[:1]

    def _roman(self, match: re.Match[str]) -> Forms:
        number = value_of(match["numeral"])
        cardinal, ordinals = self.whole(number)[:1], [_ordinal(number), _ordinal(number, "a")]
        return cardinal + ordinals if number > 10 else ordinals + cardinal
