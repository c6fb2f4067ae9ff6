"""How a French word is said: with its elided prefix, its liaison, and the vowels that natives vary."""

import re
import tomllib
from functools import cached_property
from itertools import product
from pathlib import Path

from anyascii import anyascii

from engine.text.phones import PhoneSet, Pronunciation
from engine.text.rules import WordRules
from engine.text.script import Word
from engine.text.spelling import SPELLING_FILE, SpellingModel

UNLINKED, LINKED = ".", "-"  # end a word that cannot make a liaison where it stands, and one that must
_MARKS = UNLINKED + LINKED

_ELIDED = re.compile(r"([^'-]+['-])(.+)")
_LIAISONS = {"s": "z", "x": "z", "z": "z", "t": "t", "d": "t"}
_OTHER_HEIGHT = {"e": "ɛ", "ɛ": "e", "o": "ɔ", "ɔ": "o", "ø": "œ", "œ": "ø"}
_GLIDES = {"j": "i", "w": "u", "ɥ": "y"}
_MOST_CHOICES, _MOST_VARIANTS = 6, 10


def _parse(table: dict[str, str]) -> dict[str, list[Pronunciation]]:
    return {word: [tuple(form.split()) for form in forms.split("|")] for word, forms in table.items()}


def _key(text: str) -> str:
    return "".join(c if c in "àâäçéèêëîïôöùûü" else anyascii(c) for c in text.lower().rstrip(_MARKS))


class FrenchWords(WordRules):
    def __init__(self, folder: Path, region: str | None, phones: PhoneSet) -> None:
        super().__init__(folder, region, phones)
        tables = tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))
        self._listed, self._elided, self._letters, self._linked, self._unlinked = (
            _parse(tables[name]) for name in ("said", "elided", "letters", "before_vowel", "before_consonant")
        )
        self._required, self._usual, self._never = (
            set(tables["liaison"][name].split()) for name in ("required", "usual", "never")
        )
        self._blocks = re.compile("|".join(tables["liaison"]["blocked_by"].split()))

    def word(self, text: str, following: str, alone: bool) -> Word:
        key = _key(text)
        prefix: Pronunciation = ()
        while not self._known(key) and (parts := _ELIDED.fullmatch(key)) and parts[1] in self._elided:
            key, prefix = parts[2], prefix + self._elided[parts[1]][0]
        plain = self._known(key) or self._by_rule(key, text)
        following = "" if text.endswith(UNLINKED) else following
        forms = [prefix + said for said in self._before(following, key, plain, text.endswith(LINKED))]
        varied = [self._varied(key, said, alone, bool(following)) for said in forms]
        # Every liaison and meaning is kept before any form's rarer variants are.
        ranked = sorted((rank, n, said) for n, some in enumerate(varied) for rank, said in enumerate(some))
        return Word(text.rstrip(_MARKS), tuple(dict.fromkeys(said for *_, said in ranked))[:_MOST_VARIANTS])

    def onset(self, word: Word) -> str:
        """An aspirated h stands for a consonant, and so may a glide."""
        first = word.pronunciations[0][0]
        if self._blocks.match(_key(word.text)):
            return "h"
        return _GLIDES.get(first, first)

    def _known(self, key: str) -> list[Pronunciation]:
        return self._listed.get(key) or list(self.lexicon.lookup(key))

    def _by_rule(self, key: str, text: str) -> list[Pronunciation]:
        # Capitals are often typed without their accent.
        if text[0] == "E" and (found := self._known("é" + key[1:]) or self._known("ê" + key[1:])):
            return found
        spelled = sum((self._letters[c][0] for c in anyascii(key) if c in self._letters), ())
        if len(key) == 1 or not set(anyascii(key)) & set("aeiouy"):
            return [spelled] if spelled else []
        forms = [
            self._spelling.guess(key.replace("'", "")),
            spelled if text.isupper() and len(key) <= 5 else (),
        ]
        return list(filter(None, forms))

    def _before(
        self, following: str, key: str, plain: list[Pronunciation], bound: bool
    ) -> list[Pronunciation]:
        if not following:
            return plain
        if following == "h" or not self._phones.is_vowel(following):
            return self._unlinked.get(key, plain)
        consonant = _LIAISONS.get(
            key[-1:], "n" if key.endswith("n") and key in self._usual | self._required else ""
        )
        linked = self._linked.get(key) or [
            (*said, consonant)
            for said in plain
            if consonant and said[-1] not in (consonant, "s" if consonant == "z" else key[-1])
        ]
        if key in self._never or not linked:
            return plain
        if bound or key in self._required:
            return linked
        return linked + plain if key in self._usual else plain + linked

    def _varied(self, key: str, said: Pronunciation, alone: bool, runs_on: bool) -> list[Pronunciation]:
        """Those with the fewest changes first."""
        open_end = len(said) - (runs_on and said[-1] == _LIAISONS.get(key[-1:]))  # without any liaison
        choices = [self._choices(said, i, open_end, alone) for i in range(len(said))]
        for extra in [i for i, options in enumerate(choices) if len(options) > 1][_MOST_CHOICES:]:
            choices[extra] = choices[extra][:1]
        if (
            re.search(r"[^aeiouyé](?:e|es|ent)$", key)
            and not self._phones.is_vowel(said[-1])
            and open_end == len(said)
        ):
            choices.append(["", "ə"])  # the mute e, which the south says and clusters call for
            if runs_on and len(said) > 2 and said[-1] in "ʁl" and said[-2] in "pbtdkɡfv":
                choices[-2] = [said[-1], ""]  # "quat' fois"
        picks = sorted(product(*map(enumerate, choices)), key=lambda pick: sum(n > 0 for n, _ in pick))
        return [tuple(" ".join(part for _, part in pick).split()) for pick in picks[:_MOST_VARIANTS]]

    def _choices(self, said: Pronunciation, i: int, open_end: int, alone: bool) -> list[str]:
        symbol, is_vowel = said[i], self._phones.is_vowel
        last_syllable = not any(is_vowel(later) and later != "ə" for later in said[i + 1 :])
        after_cluster = i > 1 and not is_vowel(said[i - 1]) and not is_vowel(said[i - 2])
        if symbol == "ə":
            return (
                ["ə"]
                if (alone and len(said) == 2) or not i or (after_cluster and not last_syllable)
                else ["ə", ""]
            )
        # Regions differ in the height of mid vowels, but agree on "peu" and "peur", "beau" and "bord".
        if symbol in _OTHER_HEIGHT and (not last_syllable or (symbol in "eɛ" and i + 1 == open_end)):
            return [symbol, _OTHER_HEIGHT[symbol]]
        if symbol == "ɲ":
            return ["ɲ", "n j"]
        return [symbol]

    @cached_property
    def _spelling(self) -> SpellingModel:
        return SpellingModel.load(self._folder / SPELLING_FILE)
