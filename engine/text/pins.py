"""Pins, such as `wind{W IH1 N D}`, which fix a word's pronunciation."""

import re

from engine.errors import ElocuteError
from engine.text.phones import PhoneSet
from engine.text.script import Span, Word

_PIN = re.compile(r"\s?\{([^{}]*)(\}?)")
_WORD_BEFORE = re.compile(r"\w(?:[^\s—–]*\w)?(?=[^\w\s]*$)")
_LONGEST_WORD = 100
_MOST_PHONES = 60


def take_pins(text: str, phones: PhoneSet) -> tuple[str, list[tuple[Span, Word]]]:
    """The text without its pins, and each pinned word with its span in that text."""
    pieces, pins = [], []
    position = length = 0
    for pin in _PIN.finditer(text):
        piece, position = text[position : pin.start()], pin.end()
        word = _WORD_BEFORE.search(piece, max(0, len(piece) - _LONGEST_WORD))
        if not word:
            raise ElocuteError(f"The pin “{pin[0].strip()[:30]}” needs a word before it, as in word{{...}}.")
        if not pin[2]:
            raise ElocuteError(f"The pin after “{word[0]}” has no closing }}.")
        try:
            said = phones.parse(pin[1])
        except KeyError as unknown:
            raise ElocuteError(
                f"“{unknown.args[0][:30]}” in the pin of “{word[0]}” is not a phone. Space the phones apart."
            ) from None
        if not 0 < len(said) <= _MOST_PHONES:
            raise ElocuteError(f"The pin of “{word[0]}” must hold between 1 and {_MOST_PHONES} phones.")
        pins.append(((length + word.start(), length + word.end()), Word(word[0], (said,))))
        pieces.append(piece)
        length += len(piece)
    return "".join([*pieces, text[position:]]), pins


def without_pins(text: str) -> str:
    return _PIN.sub("", text)
