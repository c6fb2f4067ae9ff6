"""How fit a recording is to be judged."""

from dataclasses import dataclass

import numpy as np

from engine.audio.logmel import SILENT_LEVEL, speech_level
from engine.audio.units import Floats, Samples


@dataclass(frozen=True)
class Quality:
    peak: float = 0
    clipped_samples: int = 0
    contrast: float = 0  # decibels from the quietest stretch to the loudest


def measure_quality(samples: Samples, loudness: Floats) -> Quality:
    sizes = np.abs(samples)
    peak = float(sizes.max())
    rank = len(loudness) // 20
    noise = float(np.partition(loudness, rank)[rank]) + SILENT_LEVEL
    # Against the recording's own peak: a clipped sound may have been turned down since.
    clipped = int(np.count_nonzero(sizes > 0.97 * peak))
    return Quality(peak, clipped, float(10 * np.log10(speech_level(loudness) / noise)))
