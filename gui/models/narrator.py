"""Plays the model voice. It has its own worker, so that grading never waits for a voice."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from engine.assessment import Assessment
from engine.audio.units import Samples
from engine.coaching.melody import Melody, in_time_with, melody
from engine.course.activity import Line
from engine.errors import NoVoiceError
from engine.text.language import language_of
from engine.text.script import Span
from gui.models.sound import Sound
from gui.worker import Worker

if TYPE_CHECKING:
    from engine.voice.speaker import Speaker

_SLOW = 0.65
Result = TypeVar("Result")


def _load_speaker(accent: str) -> "Speaker":
    from engine.voice.speaker import Speaker

    return Speaker(accent)


def _slowed(samples: Samples) -> Samples:
    from engine.audio.tempo import at_tempo

    return at_tempo(samples, _SLOW)


class Narrator(QObject):
    needs_voice = Signal(str)  # of this accent
    failed = Signal(str)

    def __init__(self, sound: Sound) -> None:
        super().__init__()
        self._sound = sound
        self._speaker = lru_cache(maxsize=1)(_load_speaker)  # the worker's alone; a voice is large
        self._worker = Worker()
        self._speech = self._tune = 0  # the numbers of the latest requests; earlier ones are dropped
        self._retry: Callable[[], None] | None = None
        sound.silenced.connect(self._forget_speech)

    def say(self, line: Line, accent: str, slow: bool = False, asked: bool = True) -> None:
        """A missing voice is offered only if the learner `asked` to hear this."""

        def make(part: int) -> tuple[Samples, bool]:
            samples = self._speaker(accent).say(line, part)
            return _slowed(samples) if slow else samples, part + 1 < self._speaker(accent).parts(line)

        def ask_for(part: int) -> None:
            def play(made: tuple[Samples, bool]) -> None:
                self._sound.play_next(made[0])
                if made[1]:
                    ask_for(part + 1)

            self._speak(lambda: make(part), play, (lambda: self.say(line, accent, slow)) if asked else None)

        self._sound.stop_playing()
        if line.can_be_heard(accent):
            ask_for(0)

    def say_word(self, line: Line, accent: str, span: Span, word: str) -> None:
        """After whatever is playing, which may be the learner's own try at it."""
        if not line.can_be_heard(accent):
            return
        self._speak(
            lambda: self._speaker(accent).word(line, span, word),
            self._sound.play_next,
            lambda: self.say_word(line, accent, span, word),
        )

    def trace_tunes(
        self,
        line: Line,
        accent: str,
        samples: Samples,
        result: Assessment,
        show: Callable[[Melody, bool], None],
    ) -> None:
        """Shows the learner's tune, and then the model's, part by part."""
        number = self._tune = self._tune + 1

        def trace(part: int) -> tuple[Melody, bool]:
            phones = language_of(accent).phones
            if part < 0:
                return melody(samples, result, phones), line.can_be_heard(accent)
            model = self._speaker(accent).render(line, part)
            tune = in_time_with(melody(model.samples, model.reading, phones), model.reading, result)
            return tune, part + 1 < self._speaker(accent).parts(line)

        def ask_for(part: int) -> None:
            def traced(made: tuple[Melody, bool]) -> None:
                show(made[0], part >= 0)
                if made[1]:
                    ask_for(part + 1)

            self._run(lambda: trace(part), traced, lambda: ask_for(part), lambda: number == self._tune)

        ask_for(-1)

    def forget_tunes(self) -> None:
        self._tune += 1

    def voice_installed(self) -> None:
        retry, self._retry = self._retry, None
        if retry:
            retry()

    def _forget_speech(self) -> None:
        self._speech, self._retry = self._speech + 1, None

    def _speak(
        self, job: Callable[[], Result], done: Callable[[Result], None], retry: Callable[[], None] | None
    ) -> None:
        number = self._speech
        self._run(job, done, retry, lambda: number == self._speech)

    def _run(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], None],
        retry: Callable[[], None] | None,
        wanted: Callable[[], bool],
    ) -> None:
        def work() -> Result | NoVoiceError | None:
            try:
                return job() if wanted() else None
            except NoVoiceError as missing:
                return missing

        def finished(result: Result | NoVoiceError | None) -> None:
            if result is None or not wanted():
                return
            if not isinstance(result, NoVoiceError):
                done(result)
            elif retry:
                self._retry = retry
                self.needs_voice.emit(result.accent)

        self._worker.run(work, finished, lambda problem: self.failed.emit(problem) if wanted() else None)
