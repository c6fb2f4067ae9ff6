"""A text cut into the pieces that a voice says in one breath."""

import hashlib
import re
from dataclasses import dataclass, replace
from itertools import groupby

from anyascii import anyascii

from engine.text.script import Script, Token, Word

_MOST_TOKENS = 40  # a voice's time grows with the square of a phrase's length
_MARKS = {"—": ",", "–": ",", "…": ".", "(": ",", ")": ","} | {mark: mark for mark in ",.?!;:"}


@dataclass(frozen=True)
class Phrase:
    script: Script  # its spans are those of the whole text
    words: tuple[tuple[Word, str], ...]  # each with the mark that follows it, if any

    @property
    def file_name(self) -> str:
        """Whatever the spelling, the same sounds give the same digest."""
        sounds = " ".join(f"{'-'.join(word.pronunciations[0])}{mark}" for word, mark in self.words)
        opening = re.findall(r"[a-z]+", anyascii(" ".join(word.text for word, _ in self.words[:3])).lower())
        return "-".join([*opening, hashlib.sha256(sounds.encode()).hexdigest()[:8]])[-60:] + ".opus"


def split_phrases(script: Script) -> list[Phrase]:
    starts = [*(token.span[0] for token in script.tokens[1:]), None]
    marked = [
        (token, next((_MARKS[c] for c in script.written[token.span[1] : start] if c in _MARKS), ""))
        for token, start in zip(script.tokens, starts, strict=True)
    ]
    phrases = []
    for _, sentence in groupby(marked, key=lambda pair: pair[0].sentence):
        rest = list(sentence)
        while len(rest) > _MOST_TOKENS:
            cut = max(range(_MOST_TOKENS // 4, _MOST_TOKENS), key=lambda i: (bool(rest[i - 1][1]), i))
            phrases.append(_phrase(script, rest[:cut], ","))
            rest = rest[cut:]
        phrases.append(_phrase(script, rest, "."))
    return [phrase for phrase in phrases if phrase.words]


def _phrase(script: Script, marked: list[tuple[Token, str]], closing: str) -> Phrase:
    words = [
        (
            word,
            (mark or (closing if token is marked[-1][0] else "")) if place == len(token.readings[0]) else "",
        )
        for token, mark in marked
        for place, word in enumerate(token.readings[0], start=1)
    ]
    tokens = tuple(replace(token, sentence=0) for token, _ in marked)
    return Phrase(Script(script.written, tokens, ((tokens[0].span[0], tokens[-1].span[1]),)), tuple(words))
