"""Automatic gain control, sentence by sentence as in the EduSpeak paper."""

import numpy as np

from engine.audio.logmel import speech_level
from engine.audio.units import FRAME_RATE, HOP, Samples, from_decibels, to_frames
from engine.errors import ElocuteError
from engine.wording import tr

TARGET = from_decibels(-14)  # the RMS of a sentence's loudest moments
CEILING = 0.98
LOWEST_GAIN, HIGHEST_GAIN = from_decibels(-12), from_decibels(30)
_FAINTEST, _SPEECH_RANGE, _MARGIN = from_decibels(-55), from_decibels(-25), to_frames(0.3)
_STEP = 0.7  # of the way to the ideal gain, in decibels: one shout must not undo it


class GainControl:
    def __init__(self, gain: float = 1.0) -> None:
        self.gain = min(max(gain, LOWEST_GAIN), HIGHEST_GAIN)

    def level(self, sentence: Samples, has_speech: bool) -> Samples:
        """Scales a whole sentence by one gain, then adapts to it. Only speech moves the gain."""
        peak = float(np.abs(sentence).max(initial=1e-9))
        levelled = sentence * np.float32(min(self.gain, CEILING / peak))
        if has_speech:
            frames = sentence[: len(sentence) // HOP * HOP].reshape(-1, HOP)
            ideal = min(TARGET / np.sqrt(speech_level(frames.var(axis=1))), CEILING / peak)
            self.gain = float(np.clip(self.gain * (ideal / self.gain) ** _STEP, LOWEST_GAIN, HIGHEST_GAIN))
        return levelled


def model_recording(samples: Samples) -> Samples:
    """At the usual level, and without the silence around its speech."""
    loudness = samples[: len(samples) // HOP * HOP].reshape(-1, HOP).var(axis=1)
    if len(loudness) < FRAME_RATE // 2 or speech_level(loudness) < _FAINTEST**2:
        raise ElocuteError(tr("Nothing was heard. Check the microphone, and record again."))
    first, last = np.flatnonzero(loudness > speech_level(loudness) * _SPEECH_RANGE**2)[[0, -1]]
    gain = min(TARGET / np.sqrt(speech_level(loudness)), CEILING / np.abs(samples).max())
    return samples[max(0, first - _MARGIN) * HOP : (last + _MARGIN) * HOP] * np.float32(gain)
