"""The pronouncing dictionary."""

from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from engine.text.phones import Pronunciation


class Lexicon:
    """Lines of `word PHONE PHONE ...`, sorted by word, each word's likeliest variant first."""

    def __init__(self, path: Path) -> None:
        # Searching the sorted lines starts ten times faster than building a dict.
        self._lines = path.read_text(encoding="utf-8").splitlines()

    def lookup(self, word: str) -> tuple[Pronunciation, ...]:
        first = bisect_left(self._lines, word + " ")
        last = bisect_left(self._lines, word + "!", first)
        return tuple(tuple(line.split()[1:]) for line in self._lines[first:last])

    def __iter__(self) -> Iterator[tuple[str, Pronunciation]]:
        for word, *phones in map(str.split, self._lines):
            yield word, tuple(phones)
