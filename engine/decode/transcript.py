"""What a path through a reading graph says the reader did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

import numpy as np

from engine.audio.units import Floats, Ints, to_frames
from engine.decode.graph import STATES, Graph
from engine.decode.reading import Place, reading_graph
from engine.decode.viterbi import Path, best_path, timed_arcs
from engine.text.phones import PAUSE, PhoneSet, Pronunciation
from engine.text.script import Token, Word

FrameSpan = tuple[int, int]

_SHORTEST_INSERTION = to_frames(0.12)
_LONGEST_ADDED_VOWEL = to_frames(0.3)
_SAME_INSERTION = _LONGEST_PHONE = to_frames(0.2)


@dataclass
class SpokenWord:
    token: int
    word: Word
    pronunciation: Pronunciation
    phones: list[FrameSpan] = field(default_factory=list)
    added: list[tuple[int, FrameSpan]] = field(default_factory=list)  # before which phone, and when

    @property
    def start(self) -> int:
        return self.phones[0][0]

    @property
    def end(self) -> int:
        return self.phones[-1][1]


@dataclass(frozen=True)
class Transcript:
    """Each list is in order of time. Tokens that `words` lacks were omitted."""

    words: list[SpokenWord]
    repeated: list[SpokenWord]
    inserted: list[FrameSpan]

    @cached_property
    def spans(self) -> Ints:
        """(phones, 2): the first and end frames of each phone of `words`."""
        return np.array([span for word in self.words for span in word.phones], np.int32).reshape(-1, 2)

    def numbers(self, phones: PhoneSet) -> Ints:
        return np.array([phones.number(s) for word in self.words for s in word.pronunciation], np.int32)


def align_reading(emissions: Floats, tokens: Sequence[Token], phones: PhoneSet) -> Transcript:
    graph = reading_graph(tokens, phones)
    path = best_path(graph, emissions)
    return transcribe(graph, path, phones) if path else Transcript([], [], [])


def transcribe(graph: Graph[Place], path: Path, phones: PhoneSet) -> Transcript:
    attempts: list[list[SpokenWord]] = []  # the words of each reading of a token
    strays: list[tuple[int, FrameSpan]] = []
    for phone, place, start, end in timed_arcs(graph, path):
        if place is None:
            strays += [(phone, (start, end))] if phone != PAUSE else []
        elif phone == phones.any_vowel:
            attempts[-1][-1].added.append((place.position, (start, end)))
        else:
            attempts += [[]] if place.starts_token else []
            if place.position == 0:
                attempts[-1].append(SpokenWord(place.token, place.word, place.pronunciation))
            attempts[-1][-1].phones.append((start, end))
    counted = _last_attempts([attempt[0].token for attempt in attempts])
    words = [word for number, attempt in enumerate(attempts) if number in counted for word in attempt]
    repeated = [word for number, attempt in enumerate(attempts) if number not in counted for word in attempt]
    inserted: list[FrameSpan] = []
    # Speech beside a guessed word is most likely the part of it that the guess lacks.
    beside_guesses = {edge for word in words if word.word.guessed for edge in (word.start, word.end)}
    for phone, (start, end) in strays:
        if beside_guesses & {start, end}:
            continue
        if phone == phones.any_vowel and _attach_vowel(words, (start, end), phones):
            continue
        if (
            inserted
            and start - inserted[-1][1] < _SAME_INSERTION
            and not any(inserted[-1][1] <= word.start < start for word in words + repeated)
        ):
            start = inserted.pop()[0]
        inserted.append((start, end))
    left = [(a, b) for a, b in inserted if not _absorb(words, a, b) and b - a >= _SHORTEST_INSERTION]
    return Transcript(words, repeated, left)


def _absorb(words: list[SpokenWord], start: int, end: int) -> bool:
    """A brief insertion that touches a phone with no time of its own is the sound said in its place."""
    if end - start > _LONGEST_PHONE:
        return False
    for word in reversed(words):
        if word.phones[0] == (end, end + STATES):
            word.phones[0] = start, end + STATES
            return True
        if word.phones[-1] == (start - STATES, start):
            word.phones[-1] = start - STATES, end
            return True
    return False


def _last_attempts(tokens: list[int]) -> set[int]:
    """A reader who repeats is correcting, so the latest attempt that keeps the text's order counts."""
    furthest = [*accumulate(tokens, max)]
    counted, limit = set(), float("inf")
    for number in reversed(range(len(tokens))):
        token = tokens[number]
        passed_over = furthest[number] > token and any(token < t < limit for t in tokens[:number])
        if token < limit and not passed_over:
            counted.add(number)
            limit = token
    return counted


def _attach_vowel(words: list[SpokenWord], span: FrameSpan, phones: PhoneSet) -> bool:
    """Gives a short vowel to the word whose last or first consonant it touches."""
    if span[1] - span[0] > _LONGEST_ADDED_VOWEL:
        return False
    for word in words:
        if word.end == span[0] and not phones.is_vowel(word.pronunciation[-1]):
            word.added.append((len(word.phones), span))
            return True
        if word.start == span[1] and not phones.is_vowel(word.pronunciation[0]):
            word.added.insert(0, (0, span))
            return True
    return False
