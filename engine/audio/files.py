"""Reading audio files, and bringing any audio to the engine's format."""

from os import PathLike
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import ArrayLike

from engine.audio.units import RATE, Samples
from engine.errors import ElocuteError

MAX_MINUTES = 30
MIN_RATE = 4_000
SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus")
_BLOCK = 1 << 17
_LARGEST_SAMPLE = 1e10


def read_audio(path: str | PathLike[str]) -> Samples:
    """A WAV, FLAC, MP3 or Ogg file as mono samples at the engine's rate."""
    try:
        with Path(path).open("rb") as stream, soundfile.SoundFile(stream.fileno(), closefd=False) as file:
            converter = Converter(file.samplerate)
            check_length(file.frames / file.samplerate)
            blocks = []
            while len(block := file.read(_BLOCK, dtype="float32")):
                blocks.append(converter.convert(block))
            return np.concatenate([*blocks, converter.convert([], last=True)])
    except OSError as error:
        cause = error.strerror or str(error)
    except soundfile.SoundFileError:
        cause = "it is damaged, or is not WAV, FLAC, MP3 or Ogg audio"
    except (ElocuteError, ValueError) as error:
        cause = str(error)
    raise ElocuteError(f"Cannot read {path}: {cause.rstrip('.')}.")


def check_length(seconds: float) -> None:
    if seconds > MAX_MINUTES * 60:
        raise ElocuteError(f"the recording is longer than the limit of {MAX_MINUTES} minutes")


class Converter:
    """Turns successive blocks, shaped (samples,) or (samples, channels), into mono at RATE."""

    def __init__(self, rate: float) -> None:
        if rate < MIN_RATE:
            raise ElocuteError(f"a sample rate of {rate:g} Hz is too low for speech")
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1)

    def convert(self, block: ArrayLike, last: bool = False) -> Samples:
        samples = np.asarray(block, dtype=np.float32)
        if not np.abs(samples).max(initial=0) < _LARGEST_SAMPLE:  # NaN fails this too
            raise ElocuteError("the audio holds samples that are not numbers, or are absurdly large")
        if samples.ndim == 2:
            samples = samples.mean(axis=1)
        if self._resampler is not None:
            samples = self._resampler.resample_chunk(np.ascontiguousarray(samples), last=last)
        return samples
