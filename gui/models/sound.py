"""The window's microphone and loudspeaker."""

import time
from collections import deque
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from engine.audio.devices import AudioSource, Devices
from engine.audio.units import RATE, Samples, Seconds, to_samples
from engine.wording import tr
from gui.models.preferences import Preferences
from gui.worker import Worker

_PLAYING_MS, _LISTENING_MS = 25, 75  # between ticks. Each tick of a take runs the network
_PRE_ROLL = to_samples(0.35)
_GAP: Seconds = 0.3  # after each clip: it separates two, and covers the loudspeaker's delay


@dataclass
class _Clip:
    samples: Samples
    start: Seconds | None  # within the take on screen, if it is part of that
    began: float | None = None


class Sound(QObject):
    """The microphone stays open while the window is in front, so that a take can start at once.

    Between takes only the last third of a second is held, in memory.
    """

    arrived = Signal(object)  # samples
    microphone_changed = Signal()
    play_head_moved = Signal(object)  # seconds, or None once the take stops playing
    silenced = Signal()
    playback_failed = Signal(str)

    def __init__(self, devices: Devices, preferences: Preferences) -> None:
        super().__init__()
        self.names: list[str] = []
        self.problem: str | None = None
        self.opening = False
        self.pre_roll: Samples = np.empty(0, np.float32)
        self._devices, self._preferences = devices, preferences
        self._source: AudioSource | None = None  # the window's view of it
        self._opened: AudioSource | None = None  # the worker's, which opens and closes it
        self._clips: deque[_Clip] = deque()  # the first is playing
        self._worker = Worker()
        self._timer = QTimer(self, interval=_LISTENING_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    @property
    def microphone(self) -> str | None:
        return self._source.name if self._source else None

    @property
    def overflows(self) -> int:
        return self._source.overflows if self._source else 0

    def choose_microphone(self, name: str) -> None:
        self._preferences.change(microphone=name)
        self.open_microphone()

    def open_microphone(self) -> None:
        name = self._preferences.settings.microphone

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

    def play(self, take: Samples, start: Seconds = 0, end: Seconds | None = None) -> None:
        """Part of the take on screen, in place of whatever is playing."""
        self.stop_playing()
        self._enqueue(_Clip(take[to_samples(start) : None if end is None else to_samples(end)], start))

    def play_next(self, samples: Samples) -> None:
        self._enqueue(_Clip(samples, None))

    def stop_playing(self) -> None:
        if self._clips:
            self._clips.clear()
            self._worker.run(self._devices.silence)
            self.play_head_moved.emit(None)
        self.silenced.emit()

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

    def _enqueue(self, clip: _Clip) -> None:
        self._clips.append(clip)
        if len(self._clips) == 1:
            self._begin(clip)

    def _begin(self, clip: _Clip) -> None:
        def begun(_: None) -> None:
            clip.began = time.monotonic()

        def failed(problem: str) -> None:
            self.stop_playing()
            self.playback_failed.emit(problem)

        self._worker.run(lambda: self._devices.play(clip.samples), begun, failed)

    def _follow_playback(self, clip: _Clip, elapsed: Seconds) -> None:
        length = len(clip.samples) / RATE
        if clip.start is not None:
            self.play_head_moved.emit(clip.start + elapsed if elapsed < length else None)
        if elapsed > length + _GAP:
            self._clips.popleft()
            if self._clips:
                self._begin(self._clips[0])

    def _tick(self) -> None:
        if self._timer.interval() != (interval := _PLAYING_MS if self._clips else _LISTENING_MS):
            self._timer.setInterval(interval)
        if self._clips and (began := self._clips[0].began):
            self._follow_playback(self._clips[0], time.monotonic() - began)
        if self._source and len(samples := self._source.read()):
            # What the loudspeaker played must not become the start of a take.
            self.pre_roll = samples[:0] if self._clips else np.append(self.pre_roll, samples)[-_PRE_ROLL:]
            self.arrived.emit(samples)
        elif self._source and not self._source.alive:
            self.release_microphone()
            self.problem = tr("The microphone stopped working.")
            self.microphone_changed.emit()
