"""English pronunciations beyond the lexicon's: weak forms, and American and British variants."""

import re
import tomllib
from itertools import islice, product
from pathlib import Path

from engine.text.english_syllables import vowel_letters
from engine.text.phones import PhoneSet, Pronunciation, bare

_MOST_VARIANTS = 8  # of one lexicon entry in one accent
_ENDING = re.compile(r"(?:'s|s|es|e?d|ing|e?r|e?rs|e?st|ly)$")
_YOD_SPELLING = re.compile(r"[tdn](?:ew|eu|ue|u[^aeiou][aeiouy])")
_LOT_SPELLING = re.compile(r"o|wa|qua")
# These match at the letters of one vowel.
_LOT_VOWEL = re.compile(
    r"o(?![aour])|or(?:r|ang|es|eig|al|ig)|(?:(?<=w)|(?<=wh)|(?<=qu))a(?!l[lknt]|r[^r]|r$|ter)"
)
_THOUGHT_VOWEL = re.compile(r"a[uw]|ough|al[lkt]")
_STRUT_VOWEL = re.compile(r"[ou]rr|our")


def _is_vowel(symbol: str) -> bool:
    return symbol[-1:].isdigit()


def _spellings(word: str, said: Pronunciation) -> dict[int, int]:
    """Where the letters of each vowel begin, if that can be told."""
    vowels = [i for i, symbol in enumerate(said) if symbol[0] in "AEIOU"]
    return dict(zip(vowels, (start for start, _ in vowel_letters(word, len(vowels)) or ()), strict=False))


def _parse(table: dict[str, str]) -> dict[str, list[Pronunciation]]:
    return {word: [tuple(form.split()) for form in forms.split("|")] for word, forms in table.items()}


def _combinations(choices: list[list[str]]) -> list[Pronunciation]:
    return [tuple(" ".join(parts).split()) for parts in islice(product(*choices), _MOST_VARIANTS)]


class EnglishAccents:
    def __init__(self, folder: Path, region: str | None, phones: PhoneSet) -> None:
        tables = tomllib.loads((folder / "accents.toml").read_text(encoding="utf-8"))
        self._bath = set(tables["bath"].split())
        self._weak, self._british = _parse(tables["weak"]), _parse(tables["british"])
        self._lot, self._second_first = set(tables["lot"].split()), set(tables["second_first"].split())
        self._british_ipa: dict[str, str] = tables["british_ipa"]
        self._region, self._phones = region, phones

    def ipa(self, word: str, said: Pronunciation) -> tuple[str, ...]:
        """One symbol for each phone, as this accent's dictionaries write it."""
        return (
            self._in_british_ipa(word, said) if self._region == "GB" else tuple(map(self._phones.ipa, said))
        )

    def _in_british_ipa(self, word: str, said: Pronunciation) -> tuple[str, ...]:
        """The spelling tells apart vowels that the American phones join, as in "bother" and "father"."""
        starts, written = _spellings(word, said), []
        for i, (symbol, after) in enumerate(zip(said, (*said[1:], ""), strict=True)):
            table, at = self._british_ipa, starts.get(i, len(word))
            ipa = table.get(symbol) or table.get(bare(symbol)) or self._phones.ipa(symbol)
            if bare(symbol) in ("AA", "AO") and (word in self._lot or _LOT_VOWEL.match(word, at)):
                ipa = "ɒ"
            elif bare(symbol) == "ER" and _is_vowel(after):
                ipa = ("ʌ" if symbol != "ER0" and _STRUT_VOWEL.match(word, at) else ipa) + "ɹ"
            elif bare(symbol) == "IY" and after == "AH0" and "r" in word[at : at + 3]:
                ipa = "ɪ"
            written.append(ipa)
        return tuple(written)

    def variants(
        self, word: str, listed: tuple[Pronunciation, ...], following: str, alone: bool
    ) -> tuple[Pronunciation, ...]:
        """`following` is the next word's first phone, which decides a British linking r.

        A word `alone` has no weak form: "had" must not pass as "ad" in a drill.
        """
        listed = (listed[1], *listed) if word in self._second_first else listed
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
        starts, choices = _spellings(word, said), []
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
            elif symbol[:2] == "AA" and _THOUGHT_VOWEL.match(word, starts.get(i, len(word))):
                options = ["AO" + symbol[-1], symbol]
            elif symbol[:2] == "EH" and word.startswith("arr", starts.get(i, len(word))):
                options = ["AE" + symbol[-1], symbol]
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
