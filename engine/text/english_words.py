"""How an English word is said: by the lexicon or else by a guess, in each accent."""

from functools import cached_property
from pathlib import Path

from anyascii import anyascii

from engine.text.english_accents import EnglishAccents
from engine.text.english_syllables import written_syllables
from engine.text.phones import PhoneSet, Pronunciation
from engine.text.rules import WordRules
from engine.text.script import Word
from engine.text.spelling import SPELLING_FILE, SpellingModel


class EnglishWords(WordRules):
    def __init__(self, folder: Path, region: str | None, phones: PhoneSet) -> None:
        super().__init__(folder, region, phones)
        self._accents = EnglishAccents(folder, region, phones)

    def word(self, text: str, following: str, alone: bool) -> Word:
        key = anyascii(text).lower()
        listed = self.lexicon.lookup(key)
        options = listed or self._guesses(key, text.isupper())
        variants = self._accents.variants(key, options, following, alone)
        return Word(text.rstrip("."), variants, guessed=not listed)

    def ipa(self, word: str, said: Pronunciation) -> tuple[str, ...]:
        return self._accents.ipa(anyascii(word).lower(), said)

    def written_syllables(self, word: str, vowels: int) -> list[str] | None:
        return written_syllables(word, vowels)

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
        return SpellingModel.load(self._folder / SPELLING_FILE)
