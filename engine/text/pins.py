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
    return _pinned(script.written, span, _pins(script))


def repinned(script: Script, word: Span, said: Pronunciation) -> str:
    """The whole text with another pin on one word, or with none."""
    return _pinned(script.written, (0, len(script.written)), _pins(script) | {word: said})


def _pins(script: Script) -> dict[Span, Pronunciation]:
    return {t.span: word.pronunciations[0] for t in script.tokens for word in t.readings[0] if word.pinned}


def _pinned(written: str, part: Span, pins: dict[Span, Pronunciation]) -> str:
    pieces, position = [], part[0]
    for (start, end), said in sorted(pins.items()):
        if said and part[0] <= start < part[1]:
            pieces.append(pin(written[position:end], said))
            position = end
    return "".join([*pieces, written[position : part[1]]])
