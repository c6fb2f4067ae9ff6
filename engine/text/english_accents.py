"""English pronunciations beyond the lexicon's: weak forms, and American and British variants."""

import re
import tomllib
from itertools import islice, product
from pathlib import Path

from engine.text.phones import Pronunciation

_MOST_VARIANTS = 8  # of one lexicon entry in one accent
_ENDING = re.compile(r"(?:'s|s|es|e?d|ing|e?r|e?rs|e?st|ly)$")
_YOD_SPELLING = re.compile(r"[tdn](?:ew|eu|ue|u[^aeiou][aeiouy])")
_LOT_SPELLING = re.compile(r"o|wa|qua")


def _is_vowel(symbol: str) -> bool:
    return symbol[-1:].isdigit()


def _parse(table: dict[str, str]) -> dict[str, list[Pronunciation]]:
    return {word: [tuple(form.split()) for form in forms.split("|")] for word, forms in table.items()}


def _combinations(choices: list[list[str]]) -> list[Pronunciation]:
    return [tuple(" ".join(parts).split()) for parts in islice(product(*choices), _MOST_VARIANTS)]


class EnglishAccents:
    REGIONS = ("US", "GB")

    def __init__(self, folder: Path, region: str | None) -> None:
        tables = tomllib.loads((folder / "accents.toml").read_text(encoding="utf-8"))
        self._bath = set(tables["bath"].split())
        self._weak, self._british = _parse(tables["weak"]), _parse(tables["british"])
        self._region = region

    def variants(
        self, word: str, listed: tuple[Pronunciation, ...], following: str, alone: bool
    ) -> tuple[Pronunciation, ...]:
        """`following` is the next word's first phone, which decides a British linking r.

        A word `alone` has no weak form: "had" must not pass as "ad" in a drill.
        """
        known = [*listed, *([] if alone else self._weak.get(word, []))]
        forms: list[Pronunciation] = []
        if self._region != "GB":
            forms += known + [_merged(said) for said in known if "AO" in "".join(said)]
        if self._region != "US":
            links = _is_vowel(following)
            forms += self._british.get(word) or [
                v for said in known for v in self._in_britain(word, said, links)
            ]
        return tuple(dict.fromkeys(forms))

    def _in_britain(self, word: str, said: Pronunciation, links: bool) -> list[Pronunciation]:
        stem = _ENDING.sub("", word)
        bath = not self._bath.isdisjoint((word, stem, stem + "e"))
        last_flat_a = max((i for i, symbol in enumerate(said) if symbol in ("AE1", "AE2")), default=None)
        choices = []
        for i, symbol in enumerate(said):
            before, after = said[i - 1] if i else "", said[i + 1] if i + 1 < len(said) else ""
            r_may_sound = self._region is None or (links and not after)
            options = [symbol]
            if symbol == "R" and _is_vowel(before) and not _is_vowel(after):
                silent = {"IH": ["AH0"], "IY": ["AH0"], "UH": ["AH0"], "EH": ["AH0", ""]}.get(
                    before[:2], [""]
                )
                options = silent + options * r_may_sound
            elif symbol == "ER0" and not _is_vowel(after):
                options = ["AH0"] + options * r_may_sound
            elif bath and i == last_flat_a:
                options = ["AA" + symbol[-1]]
            elif symbol[:2] == "AA" and after != "R" and _LOT_SPELLING.search(word):
                options = [symbol, "AO" + symbol[-1]]  # the rounded vowel of "lot" lies between the two
            elif symbol[:2] == "UW" and before in ("T", "D", "N") and _YOD_SPELLING.search(word):
                options = ["Y " + symbol]
            choices.append(options)
        return _combinations(choices)


def _merged(said: Pronunciation) -> Pronunciation:
    """Half of North America says "caught" like "cot"."""
    return tuple(
        "AA" + symbol[-1] if symbol[:2] == "AO" and after != "R" else symbol
        for symbol, after in zip(said, (*said[1:], ""), strict=True)
    )
