"""A language pack, which turns written text into a script."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any

from anyascii import anyascii

from engine.errors import ElocuteError
from engine.paths import ASSETS
from engine.text.english import EnglishText
from engine.text.english_accents import EnglishAccents
from engine.text.english_syllables import written_syllables
from engine.text.lexicon import Lexicon
from engine.text.phones import PhoneSet, Pronunciation
from engine.text.pins import take_pins
from engine.text.script import Item, Script, Span, Token, Word
from engine.text.spelling import SpellingModel

MAX_CHARACTERS = 50_000
_LONGEST_WORD = 50
_MOST_READINGS = 24
_RULES = {"en": (EnglishText, EnglishAccents, written_syllables)}

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))
_INITIALS = set("ABCDEFGHJKLMNOPQRSTUVWXYZ")
_SENTENCE_END = re.compile(r"[.!?…][^\w\s]*(?=\s)|\n\s*\n")


_load_lexicon = cache(Lexicon)  # accents share it


@cache
def _facts(base: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / base / "language.toml").read_text(encoding="utf-8"))


def accents_of(code: str) -> dict[str, str]:
    """The name of each accent of that language, by its code. The first is the default."""
    return dict(_facts(known_code(code).partition("-")[0])["accents"])


@cache
def phones_of(code: str) -> PhoneSet:
    return PhoneSet.load(ASSETS / known_code(code).partition("-")[0] / "phones.toml")


def known_code(code: str) -> str:
    """As Elocute spells it. Raises ElocuteError for a language that it lacks."""
    codes = [known for base in _RULES for known in (base, *_facts(base)["accents"])]
    if found := {known.lower(): known for known in codes}.get(code.lower().replace("_", "-")):
        return found
    raise ElocuteError(f"There is no language “{code}”. Choose from {', '.join(codes)}.")


class Language:
    def __init__(self, code: str = "en") -> None:
        self.code = known_code(code)
        base, _, region = self.code.partition("-")
        text_rules, accents, self._written_syllables = _RULES[base]
        self.folder = ASSETS / base
        self.name: str = _facts(base)["name"]
        self.native_accents: list[str] = _facts(base)["native_accents"]
        self.heteronyms = set(_facts(base)["heteronyms"].split())
        self.phones = phones_of(self.code)
        self.lexicon = _load_lexicon(self.folder / "lexicon.txt")
        self._rules = text_rules(self.folder)
        self._accents = accents(self.folder, region or None, self.phones)
        self.word = lru_cache(maxsize=20_000)(self._word)
        self.ipa = lru_cache(maxsize=20_000)(self._ipa)

    def syllables(self, word: str, said: Pronunciation) -> list[str]:
        """In letters where the spelling shows them, and otherwise in IPA."""
        vowels = [i for i, symbol in enumerate(said) if self.phones.is_vowel(symbol)]
        if written := self._written_syllables(word, len(vowels)):
            return written
        cuts = [0, *(max(last + 1, vowel - 1) for last, vowel in pairwise(vowels)), len(said)]
        return ["".join(self.ipa(word, said)[start:end]) for start, end in pairwise(cuts)]

    def _ipa(self, word: str, said: Pronunciation) -> tuple[str, ...]:
        """One symbol for each phone, in this accent."""
        return self._accents.ipa(anyascii(word).lower(), said)

    def read(self, text: str) -> Script:
        """Raises ElocuteError, naming the cause, if the text cannot be read aloud."""
        if len(text) > MAX_CHARACTERS:
            raise ElocuteError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
        written, pins = take_pins(
            unicodedata.normalize("NFC", text).translate(_INVISIBLE).strip(), self.phones
        )
        items = list(self._items(written.translate(_APOSTROPHES), pins))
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
            following = readings[0][0].pronunciations[0][0] if readings[0] else following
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
            following = words[0].pronunciations[0][0]
        return tuple(words)

    def _word(self, text: str, following: str = "", alone: bool = False) -> Word:
        if len(text) > _LONGEST_WORD:
            raise ElocuteError(f"“{text[:30]}…” is too long to be a word.")
        if not text.isascii() and any(
            c.isalpha() and not unicodedata.name(c, "").startswith("LATIN") for c in text
        ):
            raise ElocuteError(f"“{text[:30]}” cannot be read as {self.name}.")
        key = anyascii(text).lower()
        listed = self.lexicon.lookup(key)
        options = listed or self._guesses(key, text.isupper())
        if not options:
            raise ElocuteError(f"“{text[:30]}” cannot be read as {self.name}.")
        return Word(
            text.rstrip("."), self._accents.variants(key, options, following, alone), guessed=not listed
        )

    def _guesses(self, key: str, capitals: bool) -> tuple[Pronunciation, ...]:
        """A short word in capitals, or one without a vowel, may be an initialism."""
        spelled = tuple(p for letter in key for said in self.lexicon.lookup(f"{letter}.")[:1] for p in said)
        guess = self._spelling.guess(key)
        if not guess or not set(key) & set("aeiouy") or (capitals and len(key) <= 3):
            options = [spelled, guess]
        else:
            options = [guess, spelled] if capitals and len(key) <= 5 else [guess]
        return tuple(filter(None, options))

    @cached_property
    def _spelling(self) -> SpellingModel:
        return SpellingModel.load(self.folder / "spelling.npz")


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
