"""The result of one take. Field names are those of the JSON, which docs/interface.md describes."""

import json
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from engine.audio.units import Seconds
from engine.text.script import Span
from engine.wording import tr

Status = Literal["scored", "recognized", "no_speech", "off_text", "bad_audio", "error"]
Miscue = Literal["omitted", "inserted", "repeated"]

LEVELS = 20  # of strictness
_BORDERLINE_LEVELS = 4
LOWEST_GRADE, NATIVE_GRADE = 1, 6
GRADE_LABELS = {
    1: tr("Hard to understand"),
    2: tr("Needs a lot of practice"),
    3: tr("Getting there"),
    4: tr("Good"),
    5: tr("Very good"),
    6: tr("Like a native speaker"),
}
ESTIMATE = tr("The grade is an estimate: no expert has rated learners of this language.")


class Mark(IntEnum):
    GOOD = 0
    BORDERLINE = 1  # a slightly stricter level would flag it
    MISPRONOUNCED = 2


def _mark(flagged_from: int | None, strictness: int) -> Mark:
    if flagged_from is None or flagged_from > strictness + _BORDERLINE_LEVELS:
        return Mark.GOOD
    return Mark.MISPRONOUNCED if flagged_from <= strictness else Mark.BORDERLINE


@dataclass(frozen=True)
class PhoneResult:
    phone: str
    start: Seconds | None
    end: Seconds | None
    score: float
    flagged_from: int | None
    heard: str | None
    judged: bool = True  # not in a guessed word, nor beyond the microphone's band

    def mark(self, strictness: int) -> Mark:
        return _mark(self.flagged_from, strictness)


@dataclass(frozen=True)
class AddedSound:
    before: int  # an index into the word's phones; their number if it came after the last
    phone: str
    start: Seconds
    end: Seconds


@dataclass(frozen=True)
class Stress:
    """Vowels, as indices into the word's phones."""

    expected: int
    heard: int | None  # None if no syllable clearly stood out

    @property
    def misplaced(self) -> bool:
        return self.heard not in (None, self.expected)


@dataclass(frozen=True)
class WordResult:
    text: str | None
    start: Seconds | None
    end: Seconds | None
    miscue: Miscue | None
    span: Span | None = None
    score: float | None = None
    stress_score: float | None = None
    guessed: bool = False
    phones: tuple[PhoneResult, ...] = ()
    added: tuple[AddedSound, ...] = ()
    flagged_from: int | None = None  # the lowest among its phones
    stress: Stress | None = None

    @property
    def said(self) -> tuple[str, ...]:
        """The pronunciation that it was scored against."""
        return tuple([phone.phone for phone in self.phones])

    def mark(self, strictness: int) -> Mark:
        return _mark(self.flagged_from, strictness)


@dataclass(frozen=True)
class SentenceResult:
    text: str
    span: Span
    start: Seconds | None
    end: Seconds | None
    grade: int
    grade_expected: float


@dataclass(frozen=True)
class Scores:
    total: float
    accuracy: float
    fluency: float
    prosody: float
    completeness: float


@dataclass(frozen=True)
class MachineScores:
    posterior: float
    duration: float
    rate: float


@dataclass(frozen=True)
class Pace:
    words_correct_per_minute: float
    pauses: tuple[tuple[Seconds, Seconds], ...]


@dataclass(frozen=True)
class Assessment:
    status: Status
    message: str | None
    model: str
    language: str
    strictness: int
    text: str | None = None
    grade: int | None = None
    grade_expected: float | None = None
    scores: Scores | None = None
    machine: MachineScores | None = None
    pace: Pace | None = None
    sentences: tuple[SentenceResult, ...] = ()
    words: tuple[WordResult, ...] = ()
    tags: tuple[str, ...] = ()
    estimated: bool = False  # no expert has rated learners of this language

    def to_json(self, identifier: object = None) -> str:
        return json.dumps({"schema": 1, "id": identifier} | vars(self), default=vars)
