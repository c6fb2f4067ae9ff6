"""Emissions for audio that is still arriving."""

import numpy as np

from engine.acoustic.model import FRAMES_AHEAD, FRAMES_BEHIND, AcousticModel
from engine.audio.logmel import (
    BANDS,
    WINDOW,
    frame_centres,
    log_mel,
    mel_filters,
    power_spectra,
    speech_level,
    windows_at,
)
from engine.audio.units import HOP, Floats, Samples, to_frames

BLOCK = 4  # frames; working in fixed blocks makes the result independent of how audio arrives
_LEVEL_MEMORY = to_frames(15)
_OVERLAP = WINDOW // HOP  # frames of samples that a window may need on either side


class EmissionStream:
    """Runs the network again over the frames in its reach, which is cheaper than keeping its state."""

    def __init__(self, model: AcousticModel) -> None:
        self._model = model
        self._samples = np.zeros(_OVERLAP * HOP, np.float32)
        self._loudness = np.empty(0, np.float32)
        self._features = np.empty((0, BANDS), np.float32)
        self._emitted = 0  # of self._features

    def feed(self, samples: Samples) -> Floats | None:
        """The emissions that have become final, if any."""
        self._add_features(samples)
        ready = (len(self._features) - FRAMES_AHEAD - self._emitted) // BLOCK
        if ready <= 0:
            return None
        end = self._emitted + ready * BLOCK
        emissions = self._model.emissions(self._model.run(self._features)[0][self._emitted : end])
        self._emitted = min(end, FRAMES_BEHIND)
        self._features = self._features[end - self._emitted :]
        return emissions

    def _add_features(self, samples: Samples) -> None:
        self._samples = np.concatenate([self._samples, samples])
        # The first block is longer by what the network looks ahead, so that none waits for another.
        extra = 0 if len(self._loudness) else FRAMES_AHEAD
        blocks = (len(self._samples) // HOP - 2 * _OVERLAP - extra) // BLOCK
        if blocks <= 0:
            return
        frames = extra + blocks * BLOCK
        power = (
            power_spectra(windows_at(self._samples, frame_centres(frames) + _OVERLAP * HOP)) @ mel_filters()
        )
        self._samples = self._samples[frames * HOP :]
        features = [self._features]
        for block in np.split(power, range(extra + BLOCK, frames, BLOCK)):
            self._loudness = np.concatenate([self._loudness[-_LEVEL_MEMORY:], block.sum(axis=1)])
            features.append(log_mel(block, speech_level(self._loudness)))
        self._features = np.concatenate(features)
