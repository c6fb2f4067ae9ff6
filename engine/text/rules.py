"""The two sets of rules that each language gives: from text to words, and from words to phones."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from engine.text.forms import Forms
from engine.text.lexicon import shared_lexicon
from engine.text.phones import PhoneSet, Pronunciation
from engine.text.script import Item, Word

LETTER = r"[^\W\d_]"
END = rf"(?!{LETTER}|\d|'{LETTER})"

Rule = Callable[[re.Match[str]], Forms]
Rules = list[tuple[str, Rule]]  # each after the pattern that it reads; the first to match wins


def any_of(keys: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))


class TextRules:
    def __init__(self, numeric: Rules, other: Rules, sentence_opener: re.Pattern[str]) -> None:
        """Only the `other` rules can start at a letter. An opener is a word that cannot be a name."""
        self._numeric, self._other = (
            [(re.compile(pattern, re.IGNORECASE), rule) for pattern, rule in rules]
            for rules in (numeric, other)
        )
        self._sentence_opener = sentence_opener

    def items(self, text: str, start: int, end: int) -> Iterator[Item]:
        position = start
        while position < end:
            rules = self._other if text[position].isalpha() else self._numeric + self._other
            for pattern, rule in () if text[position].isspace() else rules:
                if match := pattern.match(text, position, end):
                    position = match.end()
                    # An abbreviation's full stop may end the sentence too.
                    ends = match[0].endswith(".") and bool(self._sentence_opener.match(text, position))
                    yield Item(match.span(), rule(match), ends)
                    break
            else:
                position += 1


class WordRules(ABC):
    def __init__(self, folder: Path, region: str | None, phones: PhoneSet) -> None:
        self._folder, self._region, self._phones = folder, region, phones
        path = folder / "lexicon.txt"
        self.lexicon = shared_lexicon(path if path.exists() else None)

    @abstractmethod
    def word(self, text: str, following: str, alone: bool) -> Word:
        """`following` is the next word's onset. The result has no pronunciation if none can be found."""

    def onset(self, word: Word) -> str:
        """What the word before it may link to."""
        return word.pronunciations[0][0]

    def ipa(self, word: str, said: Pronunciation) -> tuple[str, ...]:
        return tuple(map(self._phones.ipa, said))

    def written_syllables(self, word: str, vowels: int) -> list[str] | None:
        """None if the spelling does not show that many."""
        return None
