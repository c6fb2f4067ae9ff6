"""The engine's front door, which the window and the command line both use."""

from collections.abc import Sequence
from copy import copy
from os import PathLike
from pathlib import Path

from numpy.typing import ArrayLike

from engine.assessment import Assessment, Status
from engine.audio.files import Converter, check_length, read_audio
from engine.audio.units import RATE, Samples
from engine.decode.grammar import Grammar
from engine.scoring.strictness import check_strictness
from engine.take.answer import AnswerTake
from engine.take.model import open_model
from engine.take.recognition import recognize
from engine.take.take import Take
from engine.text.language import Language
from engine.text.script import Script

Audio = str | PathLike[str] | ArrayLike


class Tutor:
    """Loads a language and its model once. Unusable input raises ElocuteError.

    `model` is "compact", "full", or the Path of a folder that `elocute train` wrote. Without one,
    the full model is used if it is installed.
    """

    def __init__(
        self, language: str = "en", model: str | Path | None = None, strictness: int | None = None
    ) -> None:
        self.language = Language(language)
        self._model = open_model(self.language, model)
        self.model_name = self._model.name
        self.strictness = (
            self._model.thresholds.default_level if strictness is None else check_strictness(strictness)
        )

    def in_language(self, code: str) -> "Tutor":
        """Another accent of the same language shares this model."""
        other = copy(self)
        other.language = Language(code)
        return other if other.language.folder == self.language.folder else Tutor(code)

    def score(self, audio: Audio, text: str | Script, rate: float = RATE) -> Assessment:
        """Grades a file, or samples at `rate` shaped (samples,) or (samples, channels)."""
        return self.start(text).finish(_samples(audio, rate))

    def start(self, text: str | Script) -> Take:
        """Begins a take that is fed while it is recorded."""
        script = self.language.read(text) if isinstance(text, str) else text
        return Take(self._model, script, self.blank("scored", text=script.written), self._model.reading_gate)

    def choices(self, choices: Sequence[str]) -> Grammar:
        """A grammar that accepts any one of the texts."""
        return Grammar.from_choices(choices, self.language)

    def jsgf(self, source: str) -> Grammar:
        return Grammar.from_jsgf(source, self.language)

    def recognize(self, audio: Audio, grammar: Grammar, rate: float = RATE) -> Assessment:
        """Finds what was said among all that the grammar accepts, and grades it as a reading."""
        return recognize(self._model, self.language, _samples(audio, rate), grammar, self.blank("recognized"))

    def start_answer(self, grammar: Grammar) -> AnswerTake:
        """Like `start`, for an answer that is recognised when it ends."""
        return AnswerTake(self._model.follower, lambda samples: self.recognize(samples, grammar))

    def blank(self, status: Status, message: str | None = None, text: str | None = None) -> Assessment:
        """A result that holds no scores."""
        return Assessment(
            status,
            message,
            self.model_name,
            self.language.code,
            self.strictness,
            text,
            estimated=self.language.estimated,
        )


def _samples(audio: Audio, rate: float) -> Samples:
    if isinstance(audio, str | PathLike):
        return read_audio(audio)
    samples = Converter(rate).convert(audio, last=True)
    check_length(len(samples) / RATE)
    return samples
