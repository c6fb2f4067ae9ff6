"""The GMM-HMM's features: MFCCs with deltas and accelerations, normalised for each speaker."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct
from scipy.ndimage import binary_closing, binary_opening, correlate1d
from tqdm import tqdm

from engine.audio.logmel import frame_spectra, mel_filters, speech_level
from engine.audio.units import Floats
from engine.text.phones import PAUSE
from engine.training.corpus import Recording
from engine.training.gmm import Mixtures

_CEPSTRA = 13
_WARPS = (0.76, 0.84, 0.92, 1.0, 1.08)
_ACOUSTIC_SCALE = 0.25  # overlapping frames and their deltas count the same evidence several times
_QUIET_BONUS = 1.5  # without it, the phones at a sentence's ends learn to swallow silence
_FLOOR = 3e-6  # higher than the network's, so that every room's silence looks alike
_QUIET_BELOW_SPEECH_DB = 42
_QUIET_ABOVE_NOISE_DB = 8


@dataclass(frozen=True)
class Cepstra:
    values: Floats
    quiet: NDArray[np.bool_]  # in a long stretch without speech, by loudness alone


class GmmFeatures:
    def __init__(self, recordings: Sequence[Recording]) -> None:
        self._speakers: dict[str, list[Recording]] = defaultdict(list)
        for recording in recordings:
            self._speakers[recording.speaker].append(recording)
        self._cepstra: dict[Recording, Cepstra] = {}
        for group in tqdm(self._speakers.values(), "cepstra"):
            self._cepstra |= zip(group, _speaker_cepstra(group), strict=True)

    def __getitem__(self, recording: Recording) -> Cepstra:
        return self._cepstra[recording]

    def fit_vocal_tracts(self, model: Mixtures) -> None:
        """Warps each learner's frequencies, a child's most, to suit a model of adults."""
        for group in tqdm([g for g in self._speakers.values() if g[0].ratings], "vocal tracts"):
            fits = [_likeness(model, _speaker_cepstra(group[:6], warp)) for warp in _WARPS]
            self._cepstra |= zip(group, _speaker_cepstra(group, _WARPS[np.argmax(fits)]), strict=True)

    def emissions(self, model: Mixtures, recording: Recording) -> Floats:
        cepstra = self[recording]
        emissions = model.emissions(cepstra.values) * np.float32(_ACOUSTIC_SCALE)
        emissions[cepstra.quiet, PAUSE] += _QUIET_BONUS
        return emissions


def _likeness(model: Mixtures, cepstra: list[Cepstra]) -> float:
    """How much the speech looks like the model's speakers, whatever it says."""
    speech = np.concatenate([c.values[~c.quiet] for c in cepstra])
    return float(model.emissions(speech).max(axis=1).mean())


def _speaker_cepstra(recordings: Sequence[Recording], warp: float = 1.0) -> list[Cepstra]:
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
