"""The view model: the text being practised, and its latest take."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from engine.assessment import Assessment
from engine.audio.files import read_audio
from engine.audio.gain import GainControl
from engine.audio.units import Samples
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_LANGUAGE, SAMPLE_TEXT
from engine.errors import ElocuteError
from engine.install import COMPACT
from engine.settings import Settings
from engine.text.phones import PhoneSet
from engine.text.script import Script
from gui.sound import Sound
from gui.worker import Worker

if TYPE_CHECKING:
    from engine.take.recorder import Recorder
    from engine.take.take import Progress
    from engine.tutor import Tutor

Result = TypeVar("Result")


class Phase(Enum):
    IDLE = auto()
    WAITING_FOR_MICROPHONE = auto()
    RECORDING = auto()
    SCORING = auto()


def _load_tutor(language: str) -> "Tutor":
    """Only ever called on the worker: the import alone would freeze the window."""
    from engine.tutor import Tutor

    return Tutor(language)


class Practice(QObject):
    changed = Signal()
    progressed = Signal()
    strictness_changed = Signal()
    recorded = Signal(object)  # samples as they arrive, after gain

    def __init__(self, sound: Sound, settings: Settings) -> None:
        super().__init__()
        self.sound = sound
        self.phase = Phase.IDLE
        self.script: Script | None = None
        self.phones: PhoneSet | None = None
        self.assessment: Assessment | None = None
        self.progress: Progress | None = None
        self.samples: Samples = np.empty(0, np.float32)
        self.problem: str | None = None
        self.model: str | None = None  # its name, once it is loaded
        self._settings = settings
        self._default_strictness = 1
        self._text, self._language = "", SAMPLE_LANGUAGE
        self._text_number = 0  # answers about an earlier text are dropped
        self._recorder: Recorder | None = None  # the worker's alone
        self._gain, self._microphone = GainControl(), ""
        self._overflows = 0  # when the take began
        self._tutor = cache(_load_tutor)  # the worker's alone
        self._worker = Worker()
        self._saving = QTimer(self, singleShot=True, interval=400)
        self._saving.timeout.connect(self._save)
        sound.arrived.connect(self._hear)
        sound.microphone_changed.connect(self._microphone_changed)
        sound.playback_failed.connect(self.report)

    @property
    def strictness(self) -> int:
        return self._settings.strictness or self._default_strictness

    @property
    def gain(self) -> float:
        return self._gain.gain

    @property
    def offers_full_model(self) -> bool:
        return self.model == COMPACT and self._settings.offer_full_model

    def offer_full_model(self, offered: bool) -> None:
        self._settings.offer_full_model = offered
        self._saving.start()
        self.changed.emit()

    def reload_model(self) -> None:
        """For the next take; one that is under way keeps its own."""
        language = self._language
        self._worker.run(self._tutor.cache_clear)
        self._worker.run(lambda: self._tutor(language), self._adopt, self.report)

    def set_strictness(self, level: int) -> None:
        self._settings.strictness = level
        self._saving.start()
        self.strictness_changed.emit()

    def choose_microphone(self, name: str) -> None:
        self._settings.microphone = name
        self._saving.start()
        self.sound.open_microphone(name)

    def set_active(self, active: bool) -> None:
        """Whether the window is in front."""
        if self.phase in (Phase.RECORDING, Phase.WAITING_FOR_MICROPHONE):
            return
        if not active:
            self.sound.release_microphone()
        elif not self.sound.microphone and not self.sound.opening:
            self.sound.open_microphone(self._settings.microphone)

    def warm_up(self) -> None:
        """Compiles the search before the first take needs it."""
        self._worker.run(lambda: self._tutor(SAMPLE_LANGUAGE).score(SAMPLE_AUDIO, SAMPLE_TEXT))

    def set_text(self, text: str, language: str | None = None) -> None:
        self._text, self._language = text, (language := language or self._language)
        self._text_number += 1
        self.script = None
        self._begin(Phase.IDLE)

        def show(answer: tuple["Tutor", Script]) -> None:
            tutor, self.script = answer
            self._adopt(tutor)

        self._run(lambda: (self._tutor(language), self._tutor(language).language.read(text)), show)

    def toggle_recording(self) -> None:
        if self.phase is Phase.RECORDING:
            self._stop()
        elif self.phase is Phase.IDLE and self.sound.microphone:
            self._record()
        elif self.phase is Phase.IDLE:
            self.phase = Phase.WAITING_FOR_MICROPHONE
            self.sound.open_microphone(self._settings.microphone)

    def open_audio(self, path: Path) -> None:
        if self.phase is not Phase.IDLE:
            return
        text, language = self._text, self._language

        def score() -> tuple[Assessment, Samples]:
            samples = read_audio(path)
            return self._tutor(language).score(samples, text), samples

        self.phase = Phase.SCORING  # the last result stays, in case this file cannot be read
        self.problem = None
        self.changed.emit()
        self._run(score, self._show)

    def try_sample(self) -> None:
        self.set_text(SAMPLE_TEXT, SAMPLE_LANGUAGE)
        self.open_audio(SAMPLE_AUDIO)

    def report(self, problem: str) -> None:
        self.problem = problem
        self.changed.emit()

    def close(self) -> None:
        self.sound.close()
        self._worker.close(finish_jobs=False)
        if self._saving.isActive():
            self._save()

    def _adopt(self, tutor: "Tutor") -> None:
        self.phones, self.model = tutor.language.phones, tutor.model_name
        self._default_strictness = tutor.strictness
        self.changed.emit()

    def _begin(self, phase: Phase) -> None:
        self.phase, self.samples = phase, self.samples[:0]
        self.assessment = self.progress = self.problem = None
        self.sound.stop_playing()
        self.changed.emit()

    def _record(self) -> None:
        text, language, gain = self._text, self._language, self._gain

        def start() -> None:
            from engine.take.recorder import Recorder

            self._recorder = None
            self._recorder = Recorder(self._tutor(language).start(text), gain)

        self._overflows = self.sound.overflows
        self._begin(Phase.RECORDING)
        self._run(start, lambda _: None)
        self._hear(self.sound.pre_roll)

    def _hear(self, samples: Samples) -> None:
        if self.phase is Phase.RECORDING:
            self._run(lambda: self._recorder.feed(samples) if self._recorder else None, self._follow)
            self.recorded.emit(samples * self.gain)

    def _follow(self, progress: "Progress | None") -> None:
        if progress and self.phase is Phase.RECORDING and progress != self.progress:
            self.progress = progress
            self._stop() if progress.finished else self.progressed.emit()

    def _stop(self) -> None:
        def finished(take: tuple[Assessment, Samples] | None) -> None:
            if take:
                self._settings.gains[self._microphone] = self.gain
                self._saving.start()
                self._show(take)

        if self.sound.overflows > self._overflows:
            self.problem = "The computer was too busy, and some sound was lost. Please record again."
        self.phase = Phase.SCORING
        self.changed.emit()
        self._run(lambda: self._recorder.finish() if self._recorder else None, finished)

    def _show(self, take: tuple[Assessment, Samples]) -> None:
        self.assessment, self.samples = take
        self.phase, self.progress = Phase.IDLE, None
        self.problem = " ".join(filter(None, [self.problem, self.assessment.message])) or None
        self.changed.emit()

    def _microphone_changed(self) -> None:
        if (name := self.sound.microphone) and name != self._microphone:
            self._gain, self._microphone = GainControl(self._settings.gains.get(name, 1.0)), name
        if self.phase is Phase.RECORDING:
            self.problem = f"{self.sound.problem} What you had read is kept."
            self._stop()
        elif self.phase is Phase.WAITING_FOR_MICROPHONE and name:
            self._record()
        elif self.phase is Phase.WAITING_FOR_MICROPHONE:
            self._fail(f"{self.sound.problem} You can still open a recording, or try a sample.")
        else:
            self.changed.emit()

    def _fail(self, problem: str) -> None:
        self.phase = Phase.IDLE
        self.report(problem)

    def _run(self, job: Callable[[], Result], done: Callable[[Result], None]) -> None:
        number = self._text_number
        self._worker.run(
            job,
            lambda result: done(result) if number == self._text_number else None,
            lambda problem: self._fail(problem) if number == self._text_number else None,
        )

    def _save(self) -> None:
        self._saving.stop()
        try:
            self._settings.save()
        except ElocuteError as error:
            self.report(str(error))
