"""The engine's sample rate, frame rate and array types."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
HOP = 160
FRAME_RATE = RATE // HOP

Seconds = float
Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Samples = Floats  # mono, at RATE unless stated, full scale at 1


def to_samples(seconds: Seconds, rate: float = RATE) -> int:
    return round(seconds * rate)


def to_frames(seconds: Seconds) -> int:
    return to_samples(seconds, FRAME_RATE)


def to_seconds(frames: int) -> Seconds:
    return frames / FRAME_RATE


def from_decibels(decibels: float) -> float:
    """The amplitude ratio."""
    return float(10 ** (decibels / 20))


def faded(samples: Samples, seconds: Seconds) -> Samples:
    """At both ends, so that a piece cut out of speech does not click."""
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    eased: Samples = samples * np.minimum(from_edge / to_samples(seconds), 1, dtype=np.float32)
    return eased
