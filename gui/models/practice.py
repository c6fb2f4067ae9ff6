"""The step being practised, and the latest attempt at it."""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from engine.assessment import Assessment, WordResult
from engine.audio.files import read_audio
from engine.audio.gain import GainControl
from engine.audio.units import Samples
from engine.coaching.mistakes import Flag, Mistake, all_mistakes, without_flags
from engine.course.activity import Activity, Step, Task
from engine.course.attempt import Attempt, judge, start_take
from engine.course.sample import SAMPLE_AUDIO, SAMPLE_LANGUAGE, SAMPLE_TEXT
from engine.text.language import Language, language_of
from engine.text.script import Script
from engine.wording import tr
from gui.models.preferences import Preferences
from gui.models.sound import Sound
from gui.models.tutors import Tutors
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
    FINISHING = auto()  # a take from the microphone, which would be lost if the step changed
    SCORING = auto()  # a file


class Practice(QObject):
    changed = Signal()
    warmed_up = Signal()
    progressed = Signal()
    marks_changed = Signal()
    recorded = Signal(object)  # samples as they arrive, after gain
    attempted = Signal(object, bool)  # the attempt, and whether it came from a file

    def __init__(self, sound: Sound, preferences: Preferences) -> None:
        super().__init__()
        self.sound = sound
        self.phase = Phase.IDLE
        self.activity: Activity | None = None
        self.step: Step | None = None
        self.language: Language | None = None  # in the accent that is shown
        self.script: Script | None = None  # of the step's line, or of the answer that was heard
        self.attempt: Attempt | None = None
        self.assessment: Assessment | None = None  # the attempt's, without its dismissed flags
        self.dismissed: tuple[Flag, ...] = ()
        self.progress: Progress | None = None
        self.problem: str | None = None
        self.model: str | None = None  # its name, once it is loaded
        self._preferences = preferences
        self._default_strictness = 1
        self._marked: tuple[Assessment | None, int, list[Mistake]] = (None, 0, [])  # several views ask
        self._overruled: Activity | None = None  # whose suggested strictness the learner has changed
        self._step_number = 0  # answers about an earlier step are dropped
        self._recorder: Recorder | None = None  # the worker's alone
        self._gain, self._microphone = GainControl(), ""
        self._overflows = 0  # when the take began
        self._tutors = Tutors()  # the worker's alone
        self._worker = Worker()
        sound.arrived.connect(self._hear)
        sound.microphone_changed.connect(self._microphone_changed)

    @property
    def strictness(self) -> int:
        suggested = (
            self.activity.strictness if self.activity and self.activity is not self._overruled else None
        )
        return suggested or self._preferences.settings.strictness or self._default_strictness

    @property
    def gain(self) -> float:
        return self._gain.gain

    @property
    def is_recording(self) -> bool:
        return self.phase is Phase.RECORDING

    @property
    def holds_take(self) -> bool:
        return self.phase in (Phase.RECORDING, Phase.FINISHING)

    @property
    def mistakes(self) -> list[Mistake]:
        if self._marked[0] is not self.assessment or self._marked[1] != self.strictness:
            found = all_mistakes(self.assessment, self.strictness) if self.assessment else []
            self._marked = (self.assessment, self.strictness, found)
        return self._marked[2]

    @property
    def skipped(self) -> list[WordResult]:
        return [word for word in self.assessment.words if word.miscue == "omitted"] if self.assessment else []

    @property
    def can_speak(self) -> bool:
        unreadable = self.script is None and self.problem is not None
        return self.step is not None and self.step.task not in (Task.PICK, Task.LISTEN) and not unreadable

    def reload_model(self) -> None:
        """For the next take; one that is under way keeps its own."""
        self._worker.run(self._tutors.forget)
        self.warm_up()

    def warm_up(self) -> None:
        """Compiles the search before the first take needs it."""
        self._worker.run(lambda: self._tutors(SAMPLE_LANGUAGE), self._adopt, self.report)
        self._worker.run(
            lambda: self._tutors(SAMPLE_LANGUAGE).score(SAMPLE_AUDIO, SAMPLE_TEXT),
            lambda _: self.warmed_up.emit(),
        )
        self._load_model()

    def set_strictness(self, level: int) -> None:
        self._overruled = self.activity
        self._preferences.change(strictness=level)
        self.marks_changed.emit()

    def set_dismissed(self, flags: tuple[Flag, ...]) -> None:
        self.dismissed = flags
        self.assessment = without_flags(self.attempt.result, flags) if self.attempt else None
        self.changed.emit()

    def want_microphone(self, wanted: bool) -> None:
        if self.phase in (Phase.RECORDING, Phase.WAITING_FOR_MICROPHONE):
            return
        if wanted != bool(self.sound.microphone or self.sound.opening):
            self.sound.open_microphone() if wanted else self.sound.release_microphone()

    def show(
        self, activity: Activity, step: Step, attempt: Attempt | None = None, flags: tuple[Flag, ...] = ()
    ) -> None:
        """With an earlier attempt, if there is one to show."""
        self.activity, self.step, self.script = activity, step, None
        self._step_number += 1
        self._begin(Phase.IDLE)

        def read() -> tuple[Language, Script]:
            language = language_of(activity.accent)
            return language, language.read((attempt and attempt.text) or step.line.text)

        def done(answer: tuple[Language, Script]) -> None:
            self.language, self.script = answer
            self.attempt = attempt
            self.set_dismissed(flags)

        self._run(read, done)
        self._load_model()

    def clear(self) -> None:
        self.activity = self.step = self.script = None
        self._step_number += 1
        self._begin(Phase.IDLE)

    def toggle_recording(self) -> None:
        if self.is_recording:
            self._stop()
        elif self.phase is Phase.IDLE and self.can_speak and self.sound.microphone:
            self._record()
        elif self.phase is Phase.IDLE and self.can_speak:
            self.phase = Phase.WAITING_FOR_MICROPHONE
            self.sound.open_microphone()

    def cancel(self) -> None:
        """Stops any sound, and throws away a take that is under way."""
        self.sound.stop_playing()
        if self.is_recording:
            self._step_number += 1
            self._begin(Phase.IDLE)

    def open_audio(self, path: Path) -> None:
        if self.phase is Phase.IDLE and self.can_speak:
            self.phase, self.problem = Phase.SCORING, None  # the last result stays, in case this file is bad
            self.changed.emit()
            self._judge(lambda: (None, read_audio(path)), from_file=True)

    def report(self, problem: str) -> None:
        self.problem = problem
        self.changed.emit()

    def close(self) -> None:
        """A take that is being recorded or graded is finished first, so that it can be saved."""
        if self.is_recording:
            self._stop()
        self._worker.close(finish_jobs=self.holds_take)

    def _load_model(self) -> None:
        """That of the language on screen, before Record is pressed."""
        if activity := self.activity:
            self._worker.run(lambda: self._tutors(activity.language), self._adopt, self.report)

    def _adopt(self, tutor: "Tutor") -> None:
        if (self.model, self._default_strictness) != (tutor.model_name, tutor.strictness):
            self.model, self._default_strictness = tutor.model_name, tutor.strictness
            self.changed.emit()

    def _begin(self, phase: Phase) -> None:
        self.phase, self.dismissed = phase, ()
        self.attempt = self.assessment = self.progress = self.problem = None
        self.sound.stop_playing()
        self.changed.emit()

    def _record(self) -> None:
        activity, step, gain = self.activity, self.step, self._gain

        def start() -> None:
            from engine.take.recorder import Recorder

            self._recorder = None
            if activity and step:
                self._recorder = Recorder(start_take(self._tutors(activity.language), step), gain)

        self._overflows = self.sound.overflows
        self._begin(Phase.RECORDING)
        self._run(start, lambda _: None)
        self._hear(self.sound.pre_roll)

    def _hear(self, samples: Samples) -> None:
        if self.is_recording:
            self._run(lambda: self._recorder.feed(samples) if self._recorder else None, self._follow)
            self.recorded.emit(samples * self.gain)

    def _follow(self, progress: "Progress | None") -> None:
        if progress and self.is_recording and progress != self.progress:
            self.progress = progress
            self._stop() if progress.finished else self.progressed.emit()

    def _stop(self) -> None:
        if self.sound.overflows > self._overflows:
            self.problem = tr("The computer was too busy, and some sound was lost. Please record again.")
        self.phase = Phase.FINISHING
        self.changed.emit()
        self._judge(lambda: self._recorder.finish() if self._recorder else None, from_file=False)

    def _judge(self, take: Callable[[], tuple[Assessment | None, Samples] | None], from_file: bool) -> None:
        activity, step = self.activity, self.step

        def work() -> tuple[Attempt, Script] | None:
            if not (activity and step and (taken := take())):
                return None
            attempt = judge(self._tutors(activity.language), step, taken[1], taken[0])
            return attempt, language_of(activity.accent).read(attempt.text or step.line.text)

        def done(answer: tuple[Attempt, Script] | None) -> None:
            if not answer:
                return
            self.attempt, self.script = answer
            self.phase, self.progress = Phase.IDLE, None
            refusal = self.attempt.result.message if self.attempt.right is None else None
            self.problem = " ".join(filter(None, [self.problem, refusal and tr(refusal)])) or None
            if not from_file:
                self._preferences.change(
                    gains=self._preferences.settings.gains | {self._microphone: self.gain}
                )
            self.attempted.emit(self.attempt, from_file)
            self.set_dismissed(())

        self._run(work, done)

    def _microphone_changed(self) -> None:
        if (name := self.sound.microphone) and name != self._microphone:
            self._gain, self._microphone = GainControl(self._preferences.settings.gains.get(name, 1.0)), name
        if self.is_recording:
            self.problem = tr("{0} What you had read is kept.").format(self.sound.problem)
            self._stop()
        elif self.phase is Phase.WAITING_FOR_MICROPHONE and name:
            self._record()
        elif self.phase is Phase.WAITING_FOR_MICROPHONE:
            self._fail(without_microphone(self.sound))
        else:
            self.changed.emit()

    def _fail(self, problem: str) -> None:
        self.phase = Phase.IDLE
        self.report(problem)

    def _run(self, job: Callable[[], Result], done: Callable[[Result], None]) -> None:
        number = self._step_number
        self._worker.run(
            job,
            lambda result: done(result) if number == self._step_number else None,
            lambda problem: self._fail(problem) if number == self._step_number else None,
        )


def without_microphone(sound: Sound) -> str:
    return tr("{0} You can still open a recording, or try a sample.").format(sound.problem)
