"""A language pack, which turns written text into a script."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache

from anyascii import anyascii

from engine.errors import ElocuteError
from engine.paths import ASSETS
from engine.text.english import EnglishText
from engine.text.english_accents import EnglishAccents
from engine.text.lexicon import Lexicon
from engine.text.phones import PhoneSet, Pronunciation
from engine.text.pins import take_pins
from engine.text.script import Item, Script, Span, Token, Word
from engine.text.spelling import SpellingModel

MAX_CHARACTERS = 50_000
_LONGEST_WORD = 50
_MOST_READINGS = 24
_RULES = {"en": (EnglishText, EnglishAccents)}
CODES = [
    c for base, (_, accents) in _RULES.items() for c in (base, *(f"{base}-{r}" for r in accents.REGIONS))
]

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))
_INITIALS = set("ABCDEFGHJKLMNOPQRSTUVWXYZ")
_SENTENCE_END = re.compile(r"[.!?…][^\w\s]*(?=\s)|\n\s*\n")


class Language:
    def __init__(self, code: str = "en") -> None:
        known = {known.lower(): known for known in CODES}.get(code.lower().replace("_", "-"))
        if known is None:
            raise ElocuteError(f"There is no language “{code}”. Choose from {', '.join(CODES)}.")
        base, _, region = known.partition("-")
        text_rules, accents = _RULES[base]
        self.code = known
        self.folder = ASSETS / base
        facts = tomllib.loads((self.folder / "language.toml").read_text(encoding="utf-8"))
        self.name: str = facts["name"]
        self.native_accents: list[str] = facts["native_accents"]
        self.phones = PhoneSet.load(self.folder / "phones.toml")
        self.lexicon = Lexicon(self.folder / "lexicon.txt")
        self._rules = text_rules(self.folder)
        self._accents = accents(self.folder, region or None)
        self.word = lru_cache(maxsize=20_000)(self._word)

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
