"""The learner's level: the EduSpeak paper's speaker score, a mean over recent sentences."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.assessment import LOWEST_GRADE, NATIVE_GRADE, Assessment
from engine.history.records import TakeRow
from engine.install import COMPACT, FULL
from engine.text.language import facts_of, pack_of

POOLED_SENTENCES = 20
_LEAST_WORDS, _LEAST_COMPLETENESS = 4, 80
# What speeding up a recording adds to its grade, for each unit of log rate; fitted on training speakers.
_GAIN_FROM_PACE = {COMPACT: 1.0, FULL: 0.8}
_USUAL_SPREAD, _PRIOR_TAKES = 0.35, 3  # of one learner's sentences
_LOOK_BACK = 500  # takes
_MOST_POINTS = 100


class Level(NamedTuple):
    time: float
    value: float
    margin: float  # of a 95% interval
    sentences: int


def take_level(result: Assessment) -> float | None:
    """The grade that it would get at a usual pace. None if the take is too little to go on."""
    grade, scores, machine = result.grade_expected, result.scores, result.machine
    words = sum(word.miscue is None for word in result.words)
    if (
        not (grade and scores and machine and result.sentences)
        or words < _LEAST_WORDS
        or scores.completeness < _LEAST_COMPLETENESS
    ):
        return None
    haste = math.log(machine.rate / facts_of(pack_of(result.language))["usual_rate"])
    # A native's grade does not depend on pace.
    gain = _GAIN_FROM_PACE[result.model] * haste * min(1, NATIVE_GRADE - grade)
    return min(max(grade - gain, LOWEST_GRADE), NATIVE_GRADE)


def level_curves(takes: Sequence[TakeRow]) -> dict[str, list[Level]]:
    """From takes in order of time: one curve for each model, the one used last at the end."""
    counted = [take for take in takes if take.level is not None]
    curves = {}
    for model in reversed(dict.fromkeys(take.model for take in reversed(counted))):
        own = [take for take in counted if take.model == model]
        ends = range(len(own), 0, -math.ceil(len(own) / _MOST_POINTS))
        curves[model] = [_pooled(own[max(0, end - _LOOK_BACK) : end]) for end in reversed(ends)]
    return curves


def _pooled(takes: Sequence[TakeRow]) -> Level:
    """Only the latest try at each text counts, so that repeating an easy one gains nothing."""
    latest: dict[str, tuple[float, int]] = {}
    sentences = 0
    for take in reversed(takes):
        if take.level is not None and take.text not in latest and sentences < POOLED_SENTENCES:
            latest[take.text] = take.level, (weight := min(take.sentences, POOLED_SENTENCES - sentences))
            sentences += weight
    mean = sum(level * weight for level, weight in latest.values()) / sentences
    squares = sum(weight * (level - mean) ** 2 for level, weight in latest.values())
    variance = (squares + _PRIOR_TAKES * _USUAL_SPREAD**2) / (len(latest) - 1 + _PRIOR_TAKES)
    return Level(takes[-1].time, mean, 2 * math.sqrt(variance / sentences), sentences)
