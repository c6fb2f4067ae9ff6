"""A language pack, which turns written text into a script."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from engine.errors import ElocuteError
from engine.paths import ASSETS
from engine.text.english import EnglishText
from engine.text.english_words import EnglishWords
from engine.text.french import FrenchText
from engine.text.french_words import FrenchWords
from engine.text.phones import PhoneSet, Pronunciation
from engine.text.pins import take_pins
from engine.text.rules import TextRules, WordRules
from engine.text.script import Item, Script, Span, Token, Word
from engine.text.spanish import SpanishText
from engine.text.spanish_words import SpanishWords

MAX_CHARACTERS = 50_000
_LONGEST_WORD = 50
_MOST_READINGS = 24
_RULES: dict[str, tuple[Callable[[Path], TextRules], type[WordRules]]] = {
    "en": (EnglishText, EnglishWords),
    "es": (SpanishText, SpanishWords),
    "fr": (FrenchText, FrenchWords),
}

# Some marks that people type count as letters in Unicode.
_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘ʼʻʹ`´", "'") | {"ː": ":", "ˮ": '"', "ʺ": '"', "˚": "°"})
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))
_INITIALS = set("ABCDEFGHJKLMNOPQRSTUVWXYZ")
_SENTENCE_END = re.compile(r"[.!?…][^\w\s]*(?:\s»)?(?=\s|[¿¡])|\n\s*\n")


@cache
def facts_of(base: str) -> dict[str, Any]:
    """A pack's language.toml."""
    return tomllib.loads((ASSETS / base / "language.toml").read_text(encoding="utf-8"))


def pack_of(code: str) -> str:
    """The language without its accent, which names its folder."""
    return known_code(code).partition("-")[0]


def language_names() -> dict[str, str]:
    return {pack: facts_of(pack)["name"] for pack in _RULES}


def is_estimated(code: str) -> bool:
    """Whether the grade is carried over from English, since no expert has rated this language's learners."""
    return bool(facts_of(pack_of(code)).get("estimated"))


def accents_of(code: str) -> dict[str, str]:
    """The name of each accent of that language, by its code. The first is the default."""
    return dict(facts_of(pack_of(code))["accents"])


@cache
def phones_of(code: str) -> PhoneSet:
    return PhoneSet.load(ASSETS / pack_of(code) / "phones.toml")


@cache
def known_code(code: str) -> str:
    """As Elocute spells it. Raises ElocuteError for a language that it lacks."""
    codes = [known for base in _RULES for known in (base, *facts_of(base)["accents"])]
    if found := {known.lower(): known for known in codes}.get(code.lower().replace("_", "-")):
        return found
    raise ElocuteError(f"There is no language “{code}”. Choose from {', '.join(codes)}.")


class Language:
    def __init__(self, code: str = "en") -> None:
        self.code = known_code(code)
        base, _, region = self.code.partition("-")
        text_rules, word_rules = _RULES[base]
        self.folder = ASSETS / base
        self.name: str = facts_of(base)["name"]
        self.native_accents: list[str] = facts_of(base)["native_accents"]
        self.estimated = is_estimated(base)
        self.example_pin: str = facts_of(base)["example_pin"]
        self.heteronyms = set(facts_of(base)["heteronyms"].split())
        self.phones = phones_of(self.code)
        self._rules = text_rules(self.folder)
        self._words = word_rules(self.folder, region or None, self.phones)
        self.lexicon = self._words.lexicon
        self.word = lru_cache(maxsize=20_000)(self._word)
        self.ipa = lru_cache(maxsize=20_000)(self._ipa)

    def syllables(self, word: str, said: Pronunciation) -> list[str]:
        """In letters where the spelling shows them, and otherwise in IPA."""
        vowels = [i for i, symbol in enumerate(said) if self.phones.is_vowel(symbol)]
        if written := self._words.written_syllables(word, len(vowels)):
            return written
        cuts = [0, *(max(last + 1, vowel - 1) for last, vowel in pairwise(vowels)), len(said)]
        return ["".join(self.ipa(word, said)[start:end]) for start, end in pairwise(cuts)]

    def _ipa(self, word: str, said: Pronunciation) -> tuple[str, ...]:
        """One symbol for each phone, in this accent."""
        return self._words.ipa(word, said)

    def read(self, text: str) -> Script:
        """Raises ElocuteError, naming the cause, if the text cannot be read aloud."""
        if len(text) > MAX_CHARACTERS:
            raise ElocuteError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
        written, pins = take_pins(
            unicodedata.normalize("NFC", text).translate(_INVISIBLE).strip(), self.phones
        )
        items = list(self._items(written.translate(_PLAIN_MARKS), pins))
        if not items:
            found = f"“{' '.join(written.split())[:30]}” has" if written else "The text is empty: it has"
            raise ElocuteError(f"{found} no words to read aloud.")
        sentences, numbers = _sentences(written, [item for item, _ in items])
        tokens, following = [], ""
        for (item, pinned), sentence in zip(reversed(items), reversed(numbers), strict=True):
            forms = list(dict.fromkeys(item.forms))[:_MOST_READINGS]
            readings = (
                ((pinned,),)
                if pinned
                else tuple(self._reading(form, following, len(items) == 1) for form in forms)
            )
            tokens.append(Token(item.span, readings, sentence))
            following = self._words.onset(readings[0][0]) if readings[0] else following
        return Script(written, tuple(reversed(tokens)), sentences)

    def _items(self, text: str, pins: list[tuple[Span, Word]]) -> Iterator[tuple[Item, Word | None]]:
        position = 0
        for span, word in pins:
            yield from ((item, None) for item in self._rules.items(text, position, span[0]))
            yield Item(span, []), word
            position = span[1]
        yield from ((item, None) for item in self._rules.items(text, position, len(text)))

    def _reading(self, form: str, following: str, alone: bool) -> tuple[Word, ...]:
        words: list[Word] = []
        for text in reversed(form.split()):
            words.insert(0, self.word(text, following, alone))
            following = self._words.onset(words[0])
        return tuple(words)

    def _word(self, text: str, following: str = "", alone: bool = False) -> Word:
        if len(text) > _LONGEST_WORD:
            raise ElocuteError(f"“{text[:30]}…” is too long to be a word.")
        if not text.isascii() and any(
            c.isalpha() and not unicodedata.name(c, "").startswith("LATIN") for c in text
        ):
            raise ElocuteError(f"“{text[:30].rstrip('.')}” cannot be read as {self.name}.")
        word = self._words.word(text, following, alone)
        if not word.pronunciations:
            raise ElocuteError(f"“{text[:30]}” cannot be read as {self.name}.")
        return word


language_of = cache(Language)


def _sentences(written: str, items: list[Item]) -> tuple[tuple[Span, ...], list[int]]:
    """Each sentence's span, and each item's sentence."""
    spans: list[Span] = []
    numbers, start = [], 0
    for item, after in zip(items, [*items[1:], None], strict=True):
        numbers.append(len(spans))
        end = len(written)
        if after:
            mark = _SENTENCE_END.search(written, item.span[1], after.span[0])
            # An initial, as in "J. K. Rowling", and a quotation that runs on do not end a sentence.
            initial = written[slice(*item.span)] in _INITIALS
            runs_on = written[after.span[0]].islower() and mark is not None and mark[0] != "."
            if not item.ends_sentence and (not mark or runs_on or (initial and mark[0] == ".")):
                continue
            end = mark.end() if mark else item.span[1]
        sentence = written[start:end]
        spans.append((end - len(sentence.lstrip()), start + len(sentence.rstrip())))
        start = end
    return tuple(spans), numbers
