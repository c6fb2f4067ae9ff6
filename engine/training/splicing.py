"""Errors planted in the sound: a phone's frames are replaced by another phone's from the same phrase.

A planted text leaves the word that was really said, which the acoustic model knows and helps with.
A learner who says "I sink" has the model's knowledge of "I think" against them, as a splice does.
"""

from itertools import pairwise

import numpy as np

from engine.audio.units import Ints
from engine.decode.transcript import SpokenWord
from engine.text.phones import PAUSE, PhoneSet, bare
from engine.training.planting import Plant

_SHORTEST = 6  # frames; a shorter phone is mostly its neighbours
_WORD_SHARE = 0.4
_PHONE_SHARE, _SAME_PHONE_SHARE = 0.2, 0.25


def stand_ins(phones: PhoneSet) -> dict[int, list[int]]:
    """For each foreign phone, those that it is said in place of."""
    return {
        phones.number(foreign): [
            phones.number(own) for own in phones.own if foreign in phones.confused_with(own)
        ]
        for foreign in phones.symbols[1:]
        if foreign not in phones.own
    }


def spliced_order(said: Ints, phones: PhoneSet, rng: np.random.Generator, frames: int) -> Ints:
    """The first `frames` frame numbers, in which some phones give way to others."""
    edges = np.flatnonzero(np.diff(said, prepend=-1, append=-1)).tolist()
    clear = [
        (phones.symbols[said[start]], start, end)
        for start, end in pairwise(edges)
        if said[start] != PAUSE and end - start >= _SHORTEST - 1
    ]
    order = np.arange(frames, dtype=np.int32)
    for symbol, start, end in clear:
        if end <= frames and rng.random() < _PHONE_SHARE:
            # A phone may give way to itself, so that a splice is no sign of an error.
            wanted = [symbol] if rng.random() < _SAME_PHONE_SHARE else phones.confused_with(symbol)
            sources = [(a, b) for other, a, b in clear if other in wanted and b - a < 2 * (end - start)]
            if sources:
                order[start:end] = _stretched(sources[rng.integers(len(sources))], end - start)
    return order


def _stretched(source: tuple[int, int], frames: int) -> Ints:
    return np.linspace(*source, frames, endpoint=False).astype(np.int32)


def splice(
    frames: int, words: list[SpokenWord], phones: PhoneSet, rng: np.random.Generator
) -> tuple[Ints, dict[int, Plant]]:
    """The frames' new order, and the error in each changed word, by token."""
    clear = [
        (word, position, bare(symbol), span)
        for word in words
        for position, (symbol, span) in enumerate(zip(word.pronunciation, word.phones, strict=True))
        if span[1] - span[0] >= _SHORTEST and not word.word.guessed and not symbol.endswith("0")
    ]
    spliced, plants = np.arange(frames, dtype=np.int32), {}
    for word in words:
        options = [
            (position, span, said, source)
            for owner, position, asked, span in clear
            if owner is word
            for _, _, said, source in clear
            if said in phones.confused_with(asked)
            and not (position == len(word.phones) - 1 and said == phones.devoiced(asked))
            and not any(
                len(other) == len(word.pronunciation) and bare(other[position]) == said
                for other in word.word.pronunciations
            )
        ]
        if options and rng.random() < _WORD_SHARE:
            position, (start, end), said, source = options[rng.integers(len(options))]
            spliced[start:end] = _stretched(source, end - start)
            plants[word.token] = Plant(word.pronunciation, position, phones.number(said))
    return spliced, plants
