"""How fit a recording is to be judged."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.audio.logmel import BAND_EDGES, SILENT_LEVEL, speech_level
from engine.audio.units import Floats, Samples, from_decibels, to_frames

_FAINT, _ABOVE_NOISE = from_decibels(-25) ** 2, from_decibels(10) ** 2
_TREBLE = BAND_EDGES[:-2] > 4400
_NO_TREBLE = -1.35  # of the log-mel: 4 dB above its floor
_SHORTEST_SOUND, _MARGIN = to_frames(0.04), to_frames(0.18)


@dataclass(frozen=True)
class Quality:
    peak: float = 0
    clipped_samples: int = 0
    contrast: float = 0  # decibels from the quietest stretch to the loudest


def measure_quality(samples: Samples, loudness: Floats) -> Quality:
    sizes = np.abs(samples)
    peak = float(sizes.max())
    # Against the recording's own peak: a clipped sound may have been turned down since.
    clipped = int(np.count_nonzero(sizes > 0.97 * peak))
    return Quality(peak, clipped, float(10 * np.log10(speech_level(loudness) / _noise_level(loudness))))


def is_narrow_band(log_mel: Floats) -> bool:
    """Whether all that lay above 4 kHz was lost, as it is on a telephone headset."""
    return int((log_mel[:, _TREBLE].mean(axis=1) > _NO_TREBLE).sum()) < _SHORTEST_SOUND


def near_sound(loudness: Floats) -> NDArray[np.bool_]:
    """The frames that could be speech, with a margin: silence is both faint and near the noise."""
    loud = loudness > min(speech_level(loudness) * _FAINT, _noise_level(loudness) * _ABOVE_NOISE)
    lasting = _count_around(loud, _SHORTEST_SOUND // 2) >= _SHORTEST_SOUND
    return _count_around(lasting, _MARGIN) > 0 if lasting.any() else ~lasting


def _noise_level(loudness: Floats) -> float:
    rank = len(loudness) // 20
    return float(np.partition(loudness, rank)[rank]) + SILENT_LEVEL


def _count_around(frames: NDArray[np.bool_], reach: int) -> NDArray[np.float64]:
    return np.convolve(frames, np.ones(2 * reach + 1))[reach:-reach]
