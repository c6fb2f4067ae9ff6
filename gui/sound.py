"""The window's microphone and loudspeaker."""

import time

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from engine.audio.devices import AudioSource, Devices
from engine.audio.units import RATE, Samples, Seconds, to_samples
from gui.worker import Worker

_TICK_MS = 25
_PRE_ROLL = to_samples(0.35)


class Sound(QObject):
    """The microphone stays open while the window is in front, so that a take can start at once.

    Between takes only the last third of a second is held, in memory.
    """

    arrived = Signal(object)  # samples
    microphone_changed = Signal()
    play_head_moved = Signal(object)  # seconds, or None once playback ends
    playback_failed = Signal(str)

    def __init__(self, devices: Devices) -> None:
        super().__init__()
        self.names: list[str] = []
        self.problem: str | None = None
        self.opening = False
        self.pre_roll: Samples = np.empty(0, np.float32)
        self._devices = devices
        self._source: AudioSource | None = None  # the window's view of it
        self._opened: AudioSource | None = None  # the worker's, which opens and closes it
        self._playing: tuple[float, Seconds, Seconds] | None = None  # since when, from and to
        self._worker = Worker()
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    @property
    def microphone(self) -> str | None:
        return self._source.name if self._source else None

    @property
    def overflows(self) -> int:
        return self._source.overflows if self._source else 0

    @property
    def playing(self) -> bool:
        return self._playing is not None

    def open_microphone(self, name: str | None) -> None:
        def open_device() -> AudioSource:
            self.names = self._devices.microphones()
            self._opened = self._devices.open(name)
            return self._opened

        self.release_microphone()
        self.opening = True
        self._worker.run(
            open_device,
            lambda source: self._settle(source, None),
            lambda problem: self._settle(None, problem),
        )

    def release_microphone(self) -> None:
        self._source, self.opening, self.pre_roll = None, False, self.pre_roll[:0]
        self._worker.run(self._close_device)

    def play(self, samples: Samples, start: Seconds = 0, end: Seconds | None = None) -> None:
        end = len(samples) / RATE if end is None else end

        def begun(_: None) -> None:
            self._playing = (time.monotonic(), start, end)

        self._worker.run(
            lambda: self._devices.play(samples[to_samples(start) : to_samples(end)]),
            begun,
            self.playback_failed.emit,
        )

    def stop_playing(self) -> None:
        self._worker.run(self._devices.silence, lambda _: self._playback_ended())
        self._playback_ended()

    def close(self) -> None:
        self._timer.stop()
        self.stop_playing()
        self.release_microphone()
        self._worker.close(finish_jobs=True)

    def _close_device(self) -> None:
        source, self._opened = self._opened, None
        if source:
            source.close()

    def _settle(self, source: AudioSource | None, problem: str | None) -> None:
        if self.opening and source is self._opened:  # or else a later request has overtaken this one
            self._source, self.problem, self.opening = source, problem, False
            self.microphone_changed.emit()

    def _playback_ended(self) -> None:
        if self._playing:
            self._playing = None
            self.play_head_moved.emit(None)

    def _tick(self) -> None:
        if self._playing:
            since, start, end = self._playing
            position = start + time.monotonic() - since
            self.play_head_moved.emit(position) if position < end else self._playback_ended()
        if self._source and len(samples := self._source.read()):
            # What the loudspeaker played must not become the start of a take.
            self.pre_roll = samples[:0] if self._playing else np.append(self.pre_roll, samples)[-_PRE_ROLL:]
            self.arrived.emit(samples)
        elif self._source and not self._source.alive:
            self.release_microphone()
            self.problem = "The microphone stopped working."
            self.microphone_changed.emit()
