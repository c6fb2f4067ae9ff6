"""A text as it should be spoken."""

from dataclasses import dataclass

from engine.text.phones import Pronunciation

Span = tuple[int, int]  # characters of the written text


@dataclass(frozen=True)
class Item:
    """What a language's text rules make of one written item."""

    span: Span
    forms: list[str]  # words separated by spaces, the likeliest form first
    ends_sentence: bool = False


@dataclass(frozen=True)
class Word:
    text: str
    pronunciations: tuple[Pronunciation, ...]  # the likeliest first
    guessed: bool = False
    pinned: bool = False


@dataclass(frozen=True)
class Token:
    """One written item, such as a word or "7:00", with each way to say it, the likeliest first."""

    span: Span
    readings: tuple[tuple[Word, ...], ...]
    sentence: int = 0


@dataclass(frozen=True)
class Script:
    written: str  # the text without its pins
    tokens: tuple[Token, ...]
    sentences: tuple[Span, ...]

    @property
    def words(self) -> list[Word]:
        """The likeliest reading."""
        return [word for token in self.tokens for word in token.readings[0]]
