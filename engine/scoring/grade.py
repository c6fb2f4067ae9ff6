"""A sentence's scores, and the 1 to 6 grade."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from engine.assessment import NATIVE_GRADE
from engine.audio.units import Floats, Ints
from engine.scoring.features import PhoneFeatures
from engine.scoring.forest import Forest
from engine.scoring.learned import Output, logistic
from engine.scoring.machine import Durations, rate_of_speech


def rounded(expected: float) -> int:
    return int(expected + 0.5)


def percent(share: float) -> float:
    return round(100 * min(max(share, 0.0), 1.0), 1)


@dataclass(frozen=True)
class ScoredPhones:
    """One row for each phone that was read."""

    phones: Ints
    spans: Ints
    posterior: Floats
    outputs: Floats

    @classmethod
    def of(cls, features: PhoneFeatures, outputs: Floats, first_frame: int = 0) -> Self:
        return cls(features.phones, features.spans + first_frame, features.posterior, outputs)

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __getitem__(self, rows: slice) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))


class SentenceScores(NamedTuple):
    """The grade's input: the machine scores, then the learned ones."""

    posterior: float
    duration: float
    rate: float
    phone: float
    total: float
    accuracy: float
    fluency: float
    prosody: float
    native: float


def sentence_scores(read: ScoredPhones, durations: Durations) -> SentenceScores:
    learned = read.outputs.mean(axis=0).tolist()
    return SentenceScores(
        float(read.posterior.mean()),
        float(durations.scores(read.phones, read.spans).mean()),
        rate_of_speech(read.spans),
        learned[Output.PHONE],
        *learned[Output.TOTAL :],
    )


@dataclass(frozen=True)
class Grade(Forest):
    """Trees give the experts' 1 to 5. The chance of a flawless native reading takes that toward 6."""

    nativeness: Floats  # a logistic regression on the total and the native log odds; the bias comes last

    def expected(self, scores: SentenceScores) -> float:
        learners = self.predict(scores)
        chance = float(logistic(self.nativeness @ (scores.total, scores.native, 1)))
        return learners + chance * (NATIVE_GRADE - learners)
