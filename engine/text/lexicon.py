"""The pronouncing dictionary."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from engine.text.phones import Pronunciation


class Lexicon:
    """Lines of `word PHONE PHONE ...`, sorted by word, each word's likeliest variant first."""

    def __init__(self, path: Path | None = None) -> None:
        # Searching the bytes as they are takes no time to start, and a third of the memory of a list.
        self._bytes = path.read_bytes() if path else b""

    def lookup(self, word: str) -> tuple[Pronunciation, ...]:
        key, found = word.encode() + b" ", []
        position = bisect_left(range(len(self._bytes)), key, key=self._line_at)
        while (line := self._line_at(position)).startswith(key):
            found.append(tuple(line[len(key) :].decode().split()))
            position += len(line) + 1
        return tuple(found)

    def __iter__(self) -> Iterator[tuple[str, Pronunciation]]:
        for word, *phones in map(str.split, self._bytes.decode().splitlines()):
            yield word, tuple(phones)

    def _line_at(self, position: int) -> bytes:
        return self._bytes[self._bytes.rfind(b"\n", 0, position) + 1 : self._bytes.find(b"\n", position)]


shared_lexicon = cache(Lexicon)  # between accents
