"""Synthetic speech for the tests."""

from functools import cache
from pathlib import Path

import numpy as np

from engine.assessment import Mark
from engine.audio.files import read_audio
from engine.audio.units import to_samples
from engine.course.activity import Line
from engine.voice.speaker import Speaker

SPEECH = Path(__file__).parent / "speech"

THINK = "I think the third one is cheaper."
PERA, SOUPE = "María quiere una pera.", "Nous voulons de la soupe."
# The clips "perro-english" and "voiture-english" say these with English sounds.
PERRO, VOITURE = "El perro corre por el río.", "La voiture rouge est dans la rue."
STORY = {
    "keys": "Last Sunday, Maria lost her keys.",
    "bed": "She looked under the bed and behind the sofa.",
    "fridge": "Then her little brother opened the fridge.",
}
# The story's clips are wrong for this by various degrees.
MISREAD = (
    "Lost Monday, Maria lust her kiss. She liked under the bad and behind the suffer. "
    "Than her litter bother opened the fringe."
)


@cache
def clip(name):
    return read_audio(SPEECH / f"{name}.opus")


@cache
def _speaker(accent):
    return Speaker(accent)


def model_voice(text, accent="en-US"):
    """A bundled recording."""
    speaker, line = _speaker(accent), Line(text)
    return np.concatenate([speaker.say(line, part) for part in range(speaker.parts(line))])


def room(seconds, seed=0):
    return np.random.default_rng(seed).normal(0, 3e-4, to_samples(seconds)).astype(np.float32)


def spoken(*parts):
    """Clips by name, pauses in seconds, and samples, one after another."""
    return np.concatenate(
        [clip(p) if isinstance(p, str) else p if isinstance(p, np.ndarray) else room(p) for p in parts]
    )


def flagged(result):
    return [
        (word.text, phone.phone)
        for word in result.words
        for phone in word.phones
        if phone.mark(result.strictness) is Mark.MISPRONOUNCED
    ]


def miscues(result):
    return [(word.miscue, word.text) for word in result.words if word.miscue]
