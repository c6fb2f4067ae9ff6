"""The GMM-HMM's features: MFCCs with deltas and accelerations, normalised for each speaker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct
from scipy.ndimage import binary_closing, binary_opening, correlate1d

from engine.audio.logmel import frame_spectra, mel_filters, speech_level
from engine.audio.units import Floats
from engine.training.corpus import Recording

_CEPSTRA = 13
_FLOOR = 3e-6  # higher than the network's, so that every room's silence looks alike
_QUIET_BELOW_SPEECH_DB = 42
_QUIET_ABOVE_NOISE_DB = 8


@dataclass(frozen=True)
class Cepstra:
    values: Floats
    quiet: NDArray[np.bool_]  # in a long stretch without speech, by loudness alone


def speaker_cepstra(recordings: Sequence[Recording], warp: float = 1.0) -> list[Cepstra]:
    """Standardised over the speech in one speaker's recordings."""
    raw, quiet = [], []
    for recording in recordings:
        power = frame_spectra(recording.samples) @ mel_filters(warp)
        power /= speech_level(power.sum(axis=1))
        orders = [dct(np.log(power + np.float32(_FLOOR)), norm="ortho")[:, :_CEPSTRA]]
        for slope in ([-2, -1, 0, 1, 2], [-1, 0, 1]):
            orders.append(correlate1d(orders[-1], slope, axis=0, mode="nearest"))
        raw.append(np.hstack(orders))
        quiet.append(_quiet(power))
    speech = np.concatenate(raw)[~np.concatenate(quiet)]
    mean, spread = speech.mean(axis=0), speech.std(axis=0) + 1e-4
    return [Cepstra((values - mean) / spread, mask) for values, mask in zip(raw, quiet, strict=True)]


def _quiet(power: Floats) -> NDArray[np.bool_]:
    decibels = 10 * np.log10(power[:, 4:].sum(axis=1) + 1e-9)  # above the bands that rumble
    noise = np.quantile(decibels, 0.1)
    threshold = np.clip(noise + _QUIET_ABOVE_NOISE_DB, -_QUIET_BELOW_SPEECH_DB, -20)
    # Clicks are too short for speech, and stop closures too short for pauses.
    loud = binary_closing(binary_opening(decibels > threshold, np.ones(6)), np.ones(16))
    return np.asarray(~loud if loud.any() else loud)
