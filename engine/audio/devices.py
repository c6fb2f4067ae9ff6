"""Microphones and the loudspeaker, through PortAudio."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np
import soxr

from engine.audio.files import Converter
from engine.audio.units import RATE, Floats, Samples, faded
from engine.errors import ElocuteError

_STALLED_AFTER = 3.0  # seconds without a sample
_FADE = 0.003  # seconds


class AudioSource(Protocol):
    name: str
    overflows: int  # times that samples were lost

    @property
    def alive(self) -> bool: ...

    def read(self) -> Samples:
        """All that has arrived since the last call."""

    def close(self) -> None: ...


@contextmanager
def _portaudio(failure: str) -> Iterator[Any]:
    try:
        import sounddevice  # here, so that everything else works without PortAudio
    except OSError as error:
        raise ElocuteError("The PortAudio library (libportaudio2) is not installed.") from error
    try:
        yield sounddevice
    except (sounddevice.PortAudioError, ValueError) as error:
        raise ElocuteError(failure) from error


class Microphone:
    """Records at the device's own rate, since many offer no other."""

    def __init__(self, sounddevice: Any, device: dict[str, Any]) -> None:
        self.name: str = device["name"]
        self.overflows = 0
        self._blocks: deque[Floats] = deque()
        self._converter = Converter(device["default_samplerate"])
        self._heard_at = time.monotonic()
        self._stream = sounddevice.InputStream(
            device=device["index"],
            samplerate=device["default_samplerate"],
            channels=min(2, device["max_input_channels"]),
            dtype="float32",
            callback=self._copy,
        )
        self._stream.start()

    def _copy(self, block: Floats, _frames: int, _time: object, status: Any) -> None:
        self._blocks.append(block.copy())
        self.overflows += status.input_overflow

    @property
    def alive(self) -> bool:
        return bool(self._blocks) or time.monotonic() - self._heard_at < _STALLED_AFTER

    def read(self) -> Samples:
        blocks = [self._blocks.popleft() for _ in range(len(self._blocks))]
        if not blocks:
            return np.empty(0, np.float32)
        self._heard_at = time.monotonic()
        return self._converter.convert(np.concatenate(blocks))

    def close(self) -> None:
        self._stream.close()


class Devices:
    """Use it from one thread. Each method raises ElocuteError if the hardware will not do."""

    def microphones(self) -> list[str]:
        """Looks afresh, which ends any recording or playback."""
        with _portaudio("The microphones could not be listed.") as sounddevice:
            sounddevice.stop()
            # PortAudio lists devices only as it starts, so it must restart to see one plugged in.
            sounddevice._terminate()
            sounddevice._initialize()
            return [device["name"] for device in _inputs(sounddevice)]

    def open(self, name: str | None) -> AudioSource:
        """The named microphone, or the system's own choice if that one is absent."""
        with _portaudio(
            "The microphone could not be opened. Another program may be using it."
        ) as sounddevice:
            inputs = _inputs(sounddevice)
            if not inputs:
                raise ElocuteError("No microphone was found.")
            default = sounddevice.default.device["input"]
            return Microphone(
                sounddevice, max(inputs, key=lambda d: (d["name"] == name, d["index"] == default))
            )

    def play(self, samples: Samples) -> None:
        with _portaudio("No loudspeaker or headphones could be opened.") as sounddevice:
            rate = sounddevice.query_devices(kind="output")["default_samplerate"]
            sounddevice.play(soxr.resample(faded(samples, _FADE), RATE, rate), rate)

    def silence(self) -> None:
        with _portaudio("Playback could not be stopped.") as sounddevice:
            sounddevice.stop()


def _inputs(sounddevice: Any) -> list[dict[str, Any]]:
    """Of the system's usual audio interface only: Windows lists each device under four."""
    devices = [device for device in sounddevice.query_devices() if device["max_input_channels"]]
    return [device for device in devices if device["hostapi"] == sounddevice.default.hostapi]
