"""Reading and writing audio files, and bringing any audio to the engine's format."""

from collections.abc import Iterator
from io import BytesIO, FileIO
from itertools import chain
from os import PathLike
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import ArrayLike

from engine.audio.units import RATE, Floats, Samples
from engine.errors import ElocuteError

MAX_MINUTES = 30
MIN_RATE = 4_000
SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".mp4", ".aac", ".webm")
_UNREADABLE = "it is damaged, or is not WAV, FLAC, MP3, Ogg, M4A or WebM audio"
_BLOCK = 1 << 17
_LARGEST_SAMPLE = 1e10


def read_audio(path: str | PathLike[str]) -> Samples:
    """As mono samples at the engine's rate."""
    try:
        with Path(path).open("rb", buffering=0) as stream:
            return decode_audio(stream)
    except OSError as error:
        cause = error.strerror or str(error)
    except (ElocuteError, ValueError) as error:
        cause = str(error)
    raise ElocuteError(f"Cannot read {path}: {cause.rstrip('.')}.")


def decode_audio(stream: FileIO | BytesIO) -> Samples:
    try:
        file = soundfile.SoundFile(stream.fileno() if isinstance(stream, FileIO) else stream, closefd=False)
    except soundfile.SoundFileError:
        return _joined(_ffmpeg_blocks(stream))
    with file:
        check_length(file.frames / file.samplerate)
        return _joined(_sndfile_blocks(file))


def _joined(blocks: Iterator[tuple[Floats, int]]) -> Samples:
    converter, converted, seconds = None, [np.empty(0, np.float32)], 0.0
    for block, rate in blocks:
        converter = converter or Converter(rate)
        check_length(seconds := seconds + len(block) / rate)
        converted.append(converter.convert(block))
    return np.concatenate([*converted, converter.convert([], last=True)] if converter else converted)


def _sndfile_blocks(file: soundfile.SoundFile) -> Iterator[tuple[Floats, int]]:
    try:
        while len(block := file.read(_BLOCK, dtype="float32")):
            yield block, file.samplerate
    except soundfile.SoundFileError as error:
        raise ElocuteError(_UNREADABLE) from error


def _ffmpeg_blocks(stream: FileIO | BytesIO) -> Iterator[tuple[Floats, int]]:
    """What phones and browsers save. Not for every file, since importing it slows each start."""
    import av

    try:
        stream.seek(0)
        # A playlist could make it open other files or the network.
        with av.open(stream, "r", options={"format_whitelist": "mov,matroska,ogg,aac"}) as file:
            check_length((file.duration or 0) / av.time_base)
            floats = av.AudioResampler("fltp", frame_size=_BLOCK)
            for frame in chain(file.decode(file.streams.audio[0]), [None]):
                for block in floats.resample(frame):
                    yield np.asarray(block.to_ndarray().T, np.float32), block.sample_rate
    except (av.FFmpegError, IndexError, OSError) as error:
        raise ElocuteError(_UNREADABLE) from error


def encode_audio(samples: Samples) -> bytes:
    """Ogg Opus, at 3 kB a second."""
    import av  # slow to import, and twenty times as fast as libsndfile at this

    encoded = BytesIO()
    # libsndfile cannot open a file of only one page.
    with av.open(encoded, "w", "ogg", {"page_duration": "500000"}) as file:
        options = {"b": "24000", "compression_level": "5"}
        stream = file.add_stream("libopus", RATE, options, layout="mono", format="flt")
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples)[None], format="flt", layout="mono")
        frame.sample_rate = RATE
        file.mux(stream.encode(frame) + stream.encode(None))
    return encoded.getvalue()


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
