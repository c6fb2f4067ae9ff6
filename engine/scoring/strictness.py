"""The 20 strictness levels."""

from dataclasses import dataclass

import numpy as np

from engine.assessment import LEVELS
from engine.audio.units import Floats, Ints
from engine.errors import ElocuteError
from engine.scoring.arrays import Arrays
from engine.scoring.learned import Output

_EXPERTS_WEIGHT = 8  # gives the score that imitates them about the spread of the log odds


def check_strictness(level: int) -> int:
    if not 1 <= level <= LEVELS:
        raise ElocuteError(f"Strictness must be from 1 to {LEVELS}, not {level}.")
    return level


def confidence(outputs: Floats) -> Floats:
    """That each phone was right: what the thresholds are applied to."""
    return _EXPERTS_WEIGHT * outputs[:, Output.PHONE] - outputs[:, Output.WRONG]


@dataclass(frozen=True)
class Thresholds(Arrays):
    """A phone is flagged at a level when its confidence is below the limit."""

    limits: Floats  # (phone classes, LEVELS), never falling along a row
    default_level: int

    def flagged_from(self, phones: Ints, confidences: Floats) -> Ints:
        """The lowest level that flags each phone; LEVELS + 1 if none does."""
        levels: Ints = 1 + (confidences[:, None] >= self.limits[phones]).sum(axis=1, dtype=np.int32)
        return levels
