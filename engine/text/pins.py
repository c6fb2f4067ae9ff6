"""Pins, such as `wind{W IH1 N D}`, which fix a word's pronunciation."""

import re

from engine.errors import ElocuteError
from engine.text.phones import PhoneSet, Pronunciation
from engine.text.script import Script, Span, Word

_PIN = re.compile(r"\s?\{([^{}]*)(\}?)")
_WORD_BEFORE = re.compile(r"\w(?:[^\s—–]*\w)?(?=[^\w\s]*$)")
_LONGEST_WORD = 100
_MOST_PHONES = 60


def take_pins(text: str, phones: PhoneSet) -> tuple[str, list[tuple[Span, Word]]]:
    """The text without its pins, and each pinned word with its span in that text."""
    pieces, pins = [], []
    position = length = 0
    for found in _PIN.finditer(text):
        piece, position = text[position : found.start()], found.end()
        word = _WORD_BEFORE.search(piece, max(0, len(piece) - _LONGEST_WORD))
        if not word:
            raise ElocuteError(
                f"The pin “{found[0].strip()[:30]}” needs a word before it, as in word{{...}}."
            )
        if not found[2]:
            raise ElocuteError(f"The pin after “{word[0]}” has no closing }}.")
        try:
            said = phones.parse(found[1])
        except KeyError as unknown:
            raise ElocuteError(
                f"“{unknown.args[0][:30]}” in the pin of “{word[0]}” is not a phone. Space the phones apart."
            ) from None
        if not 0 < len(said) <= _MOST_PHONES:
            raise ElocuteError(f"The pin of “{word[0]}” must hold between 1 and {_MOST_PHONES} phones.")
        pins.append(((length + word.start(), length + word.end()), Word(word[0], (said,), pinned=True)))
        pieces.append(piece)
        length += len(piece)
    return "".join([*pieces, text[position:]]), pins


def without_pins(text: str) -> str:
    return _PIN.sub("", text)


def pin(word: str, said: Pronunciation) -> str:
    return f"{word}{{{' '.join(said)}}}"


def with_pins(script: Script, span: Span) -> str:
    """That part of the written text, with its pins put back."""
    pieces, position = [], span[0]
    for token in script.tokens:
        word = token.readings[0][0] if token.readings[0] else None
        if word and word.pinned and span[0] <= token.span[0] < span[1]:
            pieces.append(pin(script.written[position : token.span[1]], word.pronunciations[0]))
            position = token.span[1]
    return "".join([*pieces, script.written[position : span[1]]])
