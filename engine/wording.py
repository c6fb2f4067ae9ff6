"""Marks the words that a learner reads, so that the window can have Qt translate them."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def tr(text: str) -> str:
    """Qt's lupdate finds the texts by this name."""
    return _translate(text)


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate
