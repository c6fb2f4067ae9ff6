"""Pitch, much as in SWIPE (Camacho 2007).

Each candidate is a comb, with teeth on its first and prime harmonics and troughs between them.
"""

from functools import cache

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from engine.audio.units import FRAME_RATE, HOP, RATE, Floats, Samples

LOWEST_HERTZ = 65
_SEMITONES = np.arange(0, 37, 0.5, dtype=np.float32)  # above the lowest, up to a child's 540 Hz
_RATE, _WINDOW, _FFT_SIZE = 3200, 176, 256
_EVERY = 2  # frames
_TEETH = (1, 2, 3, 5, 7, 11)
_USUAL_RANGE = 10  # semitones from the speaker's middle; beyond it, an octave error is likelier
_TAPER = np.hanning(_WINDOW).astype(np.float32)


@cache
def _combs() -> Floats:
    harmonic = np.fft.rfftfreq(_FFT_SIZE, 1 / _RATE)[:, None] / (LOWEST_HERTZ * 2 ** (_SEMITONES / 12))
    distances = np.abs(harmonic[..., None] - _TEETH)
    cover = np.select([distances < 0.25, distances < 0.75], [1, 0.5]).sum(axis=-1)
    combs = cover * np.cos(2 * np.pi * harmonic) / np.sqrt(harmonic.clip(0.5))
    unit: Floats = (combs / np.linalg.norm(combs.clip(0), axis=0)).astype(np.float32)
    return unit


def pitch_fits(samples: Samples) -> Floats:
    """(frames, candidates): how well each fits, which may be averaged over a stretch of frames."""
    frames, hop = len(samples) // HOP, _RATE // FRAME_RATE
    low = np.pad(soxr.resample(samples, RATE, _RATE, "LQ"), _WINDOW // 2 + hop)
    windows = sliding_window_view(low, _WINDOW)[2 * hop :: _EVERY * hop][: -(-frames // _EVERY)]
    tapered = (windows - windows.mean(axis=1, keepdims=True)) * _TAPER
    sizes = np.abs(np.fft.rfft(tapered, _FFT_SIZE, norm="ortho"))
    fits: Floats = np.sqrt(sizes / (sizes.sum(axis=1, keepdims=True) + np.float32(1e-30))) @ _combs()
    return fits.repeat(_EVERY, axis=0)[:frames]


def best_pitches(fits: Floats) -> tuple[Floats, Floats, float]:
    """For rows of one voice: semitones from its middle, how clearly voiced each is, and that middle."""
    order = np.argsort(likeliest := _SEMITONES[fits.argmax(axis=1)])
    weights = np.cumsum(np.square(fits.max(axis=1).clip(0))[order])
    middle = float(likeliest[order[np.searchsorted(weights, weights[-1] / 2)]])
    near = fits * np.exp(-(((_SEMITONES - middle) / _USUAL_RANGE) ** 4) / 2)
    return _SEMITONES[near.argmax(axis=1)] - middle, near.max(axis=1), middle
