"""Which letters of an English word spell each of its vowels."""

import re
from itertools import pairwise

from engine.text.script import Span

_VOWEL_LETTERS = re.compile(r"(?!(?<=q)u|(?<=g)u[aeiy])(?:[aeiou]+y?|y(?![aou]|e\w))")
_SILENT_E = [
    re.compile(pattern)
    for pattern in (r"u?e[sd]?$", r"e(?:ly|ment|ful|less|ness|ty)", r"e(?=[^aeiouyrn][aeiouyh])", r"e")
]
_TWO_VOWELS = re.compile(r"[aeiouy]ing|i[aou]|ua|eo|ie|ea|oe|ue|ui|[aeiouy]{2}")
_ONSET = re.compile(r"(?:str|spr|(?<=[^aeiou])s[pt]|[cstpw]h|[bcfgp][lr]|[dt]r|qu|[^xk']|(?<!c)k)?$")


def vowel_letters(word: str, vowels: int) -> list[Span] | None:
    """For a word in lower case. None if its spelling does not show that many vowels."""
    spans = [match.span() for match in _VOWEL_LETTERS.finditer(word)]
    for silent in _SILENT_E:
        for span in reversed(spans[1:]):
            if len(spans) > vowels and word[slice(*span)] in ("e", "ue") and silent.match(word, span[0]):
                spans.remove(span)
    for start, end in spans[::-1]:
        if len(spans) < vowels and end - start > 1 and _TWO_VOWELS.search(word, start, end + 2):
            at = spans.index((start, end))
            spans[at : at + 1] = [(start, end - 1), (end - 1, end)]
    return spans if len(spans) == vowels else None


def written_syllables(word: str, vowels: int) -> list[str] | None:
    if not (spans := vowel_letters(word.lower(), vowels)):
        return None
    cuts = [0]
    for (_, end), (start, _) in pairwise(spans):
        onset = _ONSET.search(word.lower(), end, start)
        cuts.append(onset.start() if onset else start)
    return [word[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
