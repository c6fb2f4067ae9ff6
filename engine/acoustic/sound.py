"""A whole stretch of audio, as a model hears it."""

from dataclasses import dataclass

from engine.acoustic.model import AcousticModel, Posteriors
from engine.audio.logmel import log_mel, mel_power, speech_level
from engine.audio.pitch import pitch_fits
from engine.audio.units import Floats, Samples


@dataclass(frozen=True)
class Sound:
    """One row for each frame."""

    loudness: Floats  # power
    features: Floats
    pitch: Floats  # the fit of each candidate
    posteriors: Posteriors


def hear(model: AcousticModel, samples: Samples, power: Floats | None = None) -> Sound:
    """Needs at least one frame. Training gives the mel `power` of some other microphone."""
    power = mel_power(samples) if power is None else power
    loudness = power.sum(axis=1)
    features = log_mel(power, speech_level(loudness))
    return Sound(loudness, features, pitch_fits(samples), model.listen(features, loudness))
