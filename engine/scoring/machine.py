"""The three machine scores of the EduSpeak paper (Franco et al., sections 3.1 to 3.3).

Throughout, `spans` is (phones, 2): each phone's first frame and the frame after its last.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.audio.units import FRAME_RATE, Floats, Ints

BIN_WIDTH = 0.2  # of a normalised duration, in which 1 is an average phone
BINS = 30


def phone_means(frames: Floats, spans: Ints) -> Floats:
    """The mean of (frames, columns) over each phone."""
    times = np.arange(len(frames))
    inside = (spans[:, :1] <= times) & (times < spans[:, 1:])
    means: Floats = (inside / inside.sum(axis=1, keepdims=True, dtype=np.float32)) @ frames
    return means


def posterior_scores(log_posteriors: Floats, phones: Ints, spans: Ints) -> Floats:
    """Each phone's mean log posterior over its frames. The sentence's score is their mean."""
    return phone_means(log_posteriors, spans)[np.arange(len(phones)), phones]


def rate_of_speech(spans: Ints) -> float:
    """Phones a second, from the start of the first to the end of the last."""
    return len(spans) * FRAME_RATE / int(spans[-1, 1] - spans[0, 0])


def normalised_durations(spans: Ints) -> Floats:
    """f(d) = ROS * d."""
    return ((spans[:, 1] - spans[:, 0]) * (rate_of_speech(spans) / FRAME_RATE)).astype(np.float32)


def _bins(normalised: Floats) -> Ints:
    return (normalised / BIN_WIDTH).astype(np.int32).clip(max=BINS - 1)


@dataclass(frozen=True)
class Durations:
    """A histogram of natives' normalised durations for each phone."""

    log_probabilities: Floats  # (phone classes, BINS)

    @classmethod
    def fit(cls, classes: int, phones: Ints, normalised: Floats) -> Self:
        counts = np.zeros((classes, BINS))
        np.add.at(counts, (phones, _bins(normalised)), 1)
        overall = counts.sum(axis=0) + 1
        counts += 30 * overall / overall.sum()  # rare phones borrow the shape of all phones
        return cls(np.log(counts / counts.sum(axis=1, keepdims=True)).astype(np.float32))

    def scores(self, phones: Ints, spans: Ints) -> Floats:
        """log p(f(d) | phone) for each phone of one sentence, whose score is their mean."""
        return self.log_probabilities[phones, _bins(normalised_durations(spans))]
