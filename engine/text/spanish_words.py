"""How a Spanish word is said. Its spelling tells that, stress included."""

import re
import tomllib
from itertools import pairwise, product
from pathlib import Path

from anyascii import anyascii

from engine.text.phones import PhoneSet, Pronunciation, bare
from engine.text.rules import WordRules
from engine.text.script import Word

_VOWEL, _FRONT = "[aeiouáéíóúü]", "[eiéí]"
_ACCENTED = dict(zip("áéíóúü", "aeiouu", strict=True))
# The first pattern that matches at a letter gives its phones.
_SPELLINGS = {
    "ch": "tʃ",
    "sh": "ʃ",
    f"ll(?={_VOWEL})": "ʎ",
    "rr|(?<![^lns])r": "r",
    "r": "ɾ",
    f"qu(?={_FRONT})": "k",
    f"gu(?={_FRONT})": "ɡ",
    f"g(?={_FRONT})|j": "x",
    f"c(?={_FRONT})|z": "θ",
    "ck|[cqk]": "k",
    "g": "ɡ",
    "^hi(?=[aeoáéó])": "ʝ",
    "h|'": "",
    "ñ": "ɲ",
    "v": "b",
    "n(?=[bvp])": "m",
    "^x": "s",
    "x": "k s",
    f"y(?={_VOWEL})": "ʝ",
    "y": "i",
}
_GRAPHEME = re.compile("|".join(f"({pattern})" for pattern in [*_SPELLINGS, "."]))
_SOUNDS = list(_SPELLINGS.values())
_GLIDES = {"i": "j", "u": "w"}
_JOINING = _GLIDES | {"o": "w"}  # at a word's end, before a vowel
_MERGING = {("s", "θ"), ("θ", "s"), ("n", "m")}
_VOICED = set("bdɡmnlrʝʎ")  # before these, a final s melts away even in careful speech
_ONSETS = {(stop, liquid) for stop in "pbfkɡ" for liquid in "lɾ"} | {("t", "ɾ"), ("d", "ɾ")}
_CLIPPED = {"y": "j", "el": "l", "en": "n"}  # beside a vowel
_MOST_VARIANTS = 12

Sound = tuple[str, int]  # a phone, and where its letters begin


def _sounds(key: str) -> list[Sound]:
    """Vowels keep their written accent. An i or u beside another vowel is a glide."""
    found = [
        (phone, match.start())
        for match in _GRAPHEME.finditer(key)
        for phone in [*_SOUNDS, match[0].replace("ü", "u")][(match.lastindex or 0) - 1].split()
    ]
    sounds: list[Sound] = []
    for (phone, start), (after, _) in pairwise([*found, ("", 0)]):
        before = sounds[-1][0] if sounds else ""
        rises = _is_vowel(after) and after != phone and key[start:] != "uy"
        if phone in _GLIDES and (rises or (_is_vowel(before) and before != phone)):
            phone = _GLIDES[phone]
        if phone != before or _is_vowel(phone):
            sounds.append((phone, start))
    return sounds


def _is_vowel(phone: str) -> bool:
    return bool(re.fullmatch(_VOWEL, phone))


class SpanishWords(WordRules):
    """Seseo, distinción and each kind of yeísmo are accepted everywhere. The region picks what is shown."""

    def __init__(self, folder: Path, region: str | None, phones: PhoneSet) -> None:
        super().__init__(folder, region, phones)
        tables = tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))
        self._unstressed = set(tables["unstressed"].split())
        self._respelled: dict[str, str] = tables["respelled"]
        self._letters: dict[str, str] = tables["letters"]

    def word(self, text: str, following: str, alone: bool) -> Word:
        key = "".join(c if c in "ñáéíóúü" else anyascii(c.replace("ç", "s")) for c in text.lower())
        if key in self._respelled:
            forms = [said for form in self._respelled[key].split("|") for said in self._variants(form, alone)]
        else:
            forms = self._variants(key, alone) if re.search(f"{_VOWEL}|y", key) else []
            if not forms or (text.isupper() and 1 < len(key) <= 4):  # an initialism
                names = [self._variants(self._letters[c], True)[0] for c in key if c in self._letters]
                spelled = (*(bare(phone) for name in names[:-1] for phone in name), *sum(names[-1:], ()))
                sayable = re.search(f"^.?[lr]?{_VOWEL}", key)
                forms = [form for form in ([*forms, spelled] if sayable else [spelled, *forms]) if form]
        forms += [joined for said in forms for joined in _run_together(said, bare(following))]
        return Word(text, tuple(dict.fromkeys(forms))[:_MOST_VARIANTS])

    def written_syllables(self, word: str, vowels: int) -> list[str] | None:
        sounds = _sounds(word.lower())
        phones = [phone for phone, _ in sounds]
        nuclei = [i for i, phone in enumerate(phones) if _is_vowel(phone)]
        if len(nuclei) != vowels:
            return None
        cuts = [0]
        for last, first in pairwise(nuclei):
            first -= phones[first - 1] in "jw"
            first -= first - 1 > last and phones[first - 1] not in "jw"
            first -= first - 1 > last and (phones[first - 1], phones[first]) in _ONSETS
            start = sounds[first][1]
            cuts.append(start - (word[start - 1] in "hH" and phones[first - 1] != "tʃ"))
        return [word[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]

    def _variants(self, key: str, alone: bool) -> list[Pronunciation]:
        written = [phone for phone, _ in _sounds(key)]
        plain = [_ACCENTED.get(phone, phone) for phone in written]
        if not set(plain) <= set(self._phones.own):
            return []
        stresses = self._stresses(key, written, alone) or [-1]
        sibilants = "sθ" if self._region == "419" else "θs"
        palatals = [("ʝ", "ʝ"), ("ʎ", "ʝ"), ("ʃ", "ʃ")]
        forms = []
        for stress, (ll, y), z in product(stresses, palatals, sibilants):
            said = [{"θ": z, "ʎ": ll, "ʝ": y}.get(phone, phone) for phone in plain]
            marked = [self._phones.with_stress(p, "1") if i == stress else p for i, p in enumerate(said)]
            # With seseo, "piscina" has one s.
            forms.append(tuple(p for before, p in pairwise(["", *marked]) if not before == p == "s"))
        forms = list(dict.fromkeys(forms))
        return forms + [other for said in forms for other in _relaxed(key, said, alone)]

    def _stresses(self, key: str, written: list[str], alone: bool) -> list[int]:
        """The vowels that may carry it."""
        vowels = [i for i, phone in enumerate(written) if _is_vowel(phone)]
        if len(vowels) < 2 or (key in self._unstressed and not alone):
            return []
        accented = [i for i in vowels if written[i] in _ACCENTED]
        if key.endswith("mente") and len(vowels) > 3:  # an adverb keeps its adjective's stress too
            return [vowels[-2], *self._stresses(key[:-5], written[:-5], True)]
        return accented[-1:] or [vowels[-2 if re.search(f"{_VOWEL}h?[ns]?$", key) else -1]]


def _run_together(said: Pronunciation, following: str) -> list[Pronunciation]:
    """Words meet with no break: like sounds merge, vowels share a syllable, and n moves to the lips."""
    stem, last = said[:-1], said[-1]
    if not (stem and following):
        return []
    if last == following or (last, following) in _MERGING or (last in ("s", "θ") and following in _VOICED):
        return [stem]
    if _is_vowel(following):
        glided = [(*stem, _JOINING[last])] if last in _JOINING else []
        return glided + ([stem] if last in ("a", "e", "o") else [])
    return [(*stem, "m")] if last == "n" and following in ("p", "b", "f") else []


def _relaxed(key: str, said: Pronunciation, alone: bool) -> list[Pronunciation]:
    """What natives also say, even when they read with care."""
    forms = []
    if said[-1] == "d" and len(said) > 2:
        forms.append(said[:-1])
    if key in _CLIPPED and not alone:
        forms.append((_CLIPPED[key],))
    if key.endswith(("ado", "ados")) and len(key) > 5:
        d = len(said) - 2 - key.endswith("s")
        forms.append((*said[:d], *said[d + 1 :]))
    if key.startswith("hi") and said[0] == "ʝ":
        forms.append(("j", *said[1:]))
    if re.search(f"x(?!{_VOWEL}|$)|^ps|^sept|^obsc", key):  # "extra", "psicología", "septiembre"
        lost = next(
            (i for i, pair in enumerate(pairwise(said)) if pair[0] in "kpb" and pair[1] in "st"), None
        )
        forms += [] if lost is None else [(*said[:lost], *said[lost + 1 :])]
    # An r that closes a syllable may be tapped or trilled.
    closing = [
        p == "ɾ" and not _is_vowel(bare(after)) and after not in ("j", "w")
        for p, after in pairwise([*said, ""])
    ]
    if any(closing):
        forms.append(tuple("r" if closes else p for p, closes in zip(said, closing, strict=True)))
    return forms
