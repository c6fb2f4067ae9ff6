"""Errors planted in the sound: a phone's frames are replaced by another phone's from the same phrase.

A planted text leaves the word that was really said, which the acoustic model knows and helps with.
A learner who says "I sink" has the model's knowledge of "I think" against them, as a splice does.
"""

import numpy as np

from engine.audio.units import Floats
from engine.decode.transcript import SpokenWord
from engine.text.phones import PhoneSet, bare
from engine.training.planting import Plant

_SHORTEST = 6  # frames; a shorter phone is mostly its neighbours
_WORD_SHARE = 0.4


def splice(
    features: Floats, words: list[SpokenWord], phones: PhoneSet, rng: np.random.Generator
) -> tuple[Floats, dict[int, Plant]]:
    """The changed log-mel, and the error in each changed word, by token."""
    clear = [
        (word, position, bare(symbol), span)
        for word in words
        for position, (symbol, span) in enumerate(zip(word.pronunciation, word.phones, strict=True))
        if span[1] - span[0] >= _SHORTEST and not word.word.guessed and not symbol.endswith("0")
    ]
    spliced, plants = features.copy(), {}
    for word in words:
        options = [
            (position, span, said, source)
            for owner, position, asked, span in clear
            if owner is word
            for _, _, said, source in clear
            if said in phones.confused_with(asked)
            and not any(
                len(other) == len(word.pronunciation) and bare(other[position]) == said
                for other in word.word.pronunciations
            )
        ]
        if options and rng.random() < _WORD_SHARE:
            position, (start, end), said, source = options[rng.integers(len(options))]
            spliced[start:end] = features[np.linspace(*source, end - start, endpoint=False).astype(int)]
            plants[word.token] = Plant(word.pronunciation, position, phones.number(said))
    return spliced, plants
