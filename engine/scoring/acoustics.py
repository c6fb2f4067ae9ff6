"""What each phone sounded like, measured without a network.

The networks lean toward familiar words and their usual stress. These measures know no words.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.audio.logmel import BAND_EDGES, BANDS
from engine.audio.pitch import best_pitches
from engine.audio.units import Floats, Ints

_CEPSTRA = 14
_COSINES = np.cos(np.outer(np.arange(BANDS) + 0.5, np.arange(_CEPSTRA)) * np.pi / BANDS, dtype=np.float32)
_COSINES /= np.float32(BANDS / 4)
_FLOOR = -0.7  # of the log-mel: 50 dB under the speech, so that every room's silence looks alike
_CONTEXT = 3  # frames on each side, where a consonant bends its neighbours' formants
_VOICE = (BAND_EDGES[1:-1] > 100) & (BAND_EDGES[1:-1] < 3400)
_EFFORT = _VOICE & (BAND_EDGES[1:-1] > 600)  # a stressed vowel gains most here
_ENERGIES = np.stack([_VOICE, _EFFORT], axis=1).astype(np.float32)


@dataclass(frozen=True)
class Acoustics:
    """One row for each phone."""

    spectra: Floats  # cepstra before, after and in each third of it; voicing, length, the speaker's pitch
    loudness: Floats  # (phones, 2): log energy of the voice and of its effort, against the mean phone's
    pitch: Floats  # (phones, 3): semitones from the speaker's middle, in each third
    voicing: Floats  # (phones, 3)

    @classmethod
    def measure(cls, log_mel: Floats, pitch_fits: Floats, spans: Ints) -> Self:
        starts, ends = spans.T
        frames = ends - starts
        edges = [starts - _CONTEXT, starts, starts + frames // 3, ends - frames // 3, ends, ends + _CONTEXT]
        heard = slice(max(0, starts[0] - _CONTEXT), ends[-1] + _CONTEXT)
        log_mel = log_mel[heard]
        bounds = (np.array(edges).T - heard.start).clip(0, len(log_mel))
        columns = np.hstack(
            [np.maximum(log_mel, _FLOOR) @ _COSINES, np.exp(3 * log_mel) @ _ENERGIES, pitch_fits[heard]]
        )
        # Each phone's last sum runs on to the next phone's first bound, and is not wanted.
        padded = np.vstack([columns, np.zeros_like(columns[:1])])
        sums = np.add.reduceat(padded, bounds.ravel()).reshape(*bounds.shape, -1)[:, :-1]
        lengths = np.diff(bounds).astype(np.float32)[..., None]
        parts = sums * (lengths > 0) / lengths.clip(1)
        cepstra, thirds = parts[..., :_CEPSTRA], parts[:, 1:-1, _CEPSTRA:]
        # The microphone's colour is in the mean, but in a single word so are the phones themselves.
        cepstra = cepstra - cepstra[:, 1:-1].mean(axis=(0, 1)) * np.float32(len(spans) / (len(spans) + 8))
        loudness = np.log(thirds[..., :2].max(axis=1).clip(1e-3))
        pitch, voicing, register = best_pitches(thirds[..., 2:].reshape(3 * len(spans), -1))
        pitch, voicing = pitch.reshape(-1, 3), voicing.reshape(-1, 3)
        spectra = np.column_stack(
            [cepstra.reshape(len(spans), -1), 4 * voicing, np.log(frames), np.full(len(spans), register / 10)]
        )
        return cls(spectra.astype(np.float32), loudness - loudness.mean(axis=0), pitch, voicing)
