"""The thresholds and the grade, from scores of speakers that the scorer had not met."""

import logging
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from engine.assessment import LEVELS, NATIVE_GRADE
from engine.audio.units import Floats, Ints
from engine.scoring.grade import Grade, ScoredPhones, SentenceScores, rounded, sentence_scores
from engine.scoring.learned import Output
from engine.scoring.machine import Durations
from engine.scoring.strictness import Thresholds, confidence
from engine.text.phones import PhoneSet
from engine.training.corpus import RIGHT_FROM, WRONG_BELOW
from engine.training.examples import Example, View
from engine.training.labels import grade_of
from engine.training.trees import as_forest, fit_trees

log = logging.getLogger(__name__)

# The share of right phones that the gentlest level rejects, and the least that the strictest does, so
# that the slider moves for a phone that is easy to judge.
_LEARNERS_REJECTED, _NATIVES_REJECTED = (0.02, 0.04), (0.01, 0.1)
# What a phone's class counts as, beside its own examples. On its own, a phone that learners find
# hard would be judged most gently, and “sink” would pass for “think”.
_CLASS_RIGHT_PHONES, _CLASS_WRONG_PHONES = 4000, 600
_FOREIGN_WEIGHT, _PLANTED_WEIGHT = 3, 0.3  # fluent foreigners are few, and nearest to a 6
_DEFAULT_NATIVES_FLAGGED = 0.02  # at most, so that a red phone can be believed
# A model of little speech may then miss too much. It flags more, until it catches enough planted errors.
_ENOUGH_CAUGHT, _MOST_NATIVES_FLAGGED = 0.8, 0.05
_NATIVES_GIVEN_SIX, _MOST_NUDGES = 0.8, 20
PHONES_A_SENTENCE = 16

Judged = Sequence[tuple[Example, Floats]]  # with the scorer's outputs
Mask = NDArray[np.bool_]
Weights = NDArray[np.float64]


def fit_grade(judged: Judged, durations: Durations, seed: int, portable: bool = False) -> Grade:
    """A `portable` grade is for another language, so it leaves out the machine scores."""
    usable = [(example, outputs) for example, outputs in judged if not (example.rated and example.planted)]
    scores = [sentence_scores(ScoredPhones.of(e.features, outputs), durations) for e, outputs in usable]
    grades = np.array([grade_of(example.labels) or 0 for example, _ in usable])
    rated, planted = np.array([(example.rated, example.planted) for example, _ in usable]).T
    # Without the last column, the native log odds, which tell the experts' grades nothing.
    inputs = np.array(scores)[rated, :-1]
    if portable:
        inputs[:, : SentenceScores._fields.index("phone")] = 0
    trees = fit_trees(inputs, grades[rated], trees=30, leaves=64, seed=seed)
    weights = np.select([grades == 0, planted], [_FOREIGN_WEIGHT, _PLANTED_WEIGHT], 1)
    native = LogisticRegression(C=100, max_iter=300)
    native.fit([(s.total, s.native) for s in scores], grades == NATIVE_GRADE, weights)
    return Grade(
        **vars(as_forest(trees)), nativeness=np.append(native.coef_, native.intercept_).astype(np.float32)
    )


def favour_natives(grade: Grade, judged: Judged, durations: Durations) -> None:
    """Where a model cannot tell natives from fluent foreigners, the doubt goes to the reader."""
    sentences = [
        sentence_scores(ScoredPhones.of(example.features, outputs), durations)
        for example, outputs in judged
        if grade_of(example.labels) == NATIVE_GRADE and len(example.labels) >= PHONES_A_SENTENCE
    ]
    for _ in range(_MOST_NUDGES):
        if (
            np.mean([rounded(grade.expected(one)) == NATIVE_GRADE for one in sentences[::5]])
            >= _NATIVES_GIVEN_SIX
        ):
            break
        grade.nativeness[-1] += 0.1


def fit_thresholds(judged: Judged, inventory: PhoneSet) -> Thresholds:
    rated = [(example, outputs) for example, outputs in judged if example.as_rated]
    phones = np.concatenate([example.features.phones for example, _ in rated])
    confidences = np.concatenate([confidence(outputs) for _, outputs in rated])
    marks = 2 * np.concatenate([example.labels[:, Output.PHONE] for example, _ in rated])
    right, wrong = marks >= RIGHT_FROM, marks < WRONG_BELOW
    new = np.concatenate(
        [np.full(len(outputs), example.view is View.NEW_SPEAKER) for example, outputs in rated]
    )
    # Every speaker shows how the phones differ; only new ones show where the levels truly lie.
    limits = phone_limits(phones, confidences, right, wrong, inventory.kinds)
    right, wrong = right & new, wrong & new
    margins = confidences[:, None] - limits[phones]
    gentlest, strictest = (_level_limits(margins[:, end], right, wrong)[end] for end in (0, -1))
    limits = np.maximum.accumulate(
        limits + np.linspace(gentlest, strictest, LEVELS, dtype=np.float32), axis=1
    )
    rejected = (confidences[right, None] < limits[phones[right]]).mean(axis=0)
    missed = (confidences[wrong, None] >= limits[phones[wrong]]).mean(axis=0)
    for level in (1, LEVELS):
        log.info(
            "level %d: %.3f of right phones flagged, %.3f of wrong ones missed",
            level,
            rejected[level - 1],
            missed[level - 1],
        )
    return Thresholds(limits, _default_level(judged, limits, _DEFAULT_NATIVES_FLAGGED))


def fit_native_thresholds(judged: Judged, inventory: PhoneSet) -> Thresholds:
    """Natives stand for the right phones, and planted errors for the wrong ones."""
    phones = np.concatenate([example.features.phones for example, _ in judged])
    confidences = np.concatenate([confidence(outputs) for _, outputs in judged])
    wrong = np.concatenate([example.labels[:, Output.WRONG] == 1 for example, _ in judged])
    right = np.concatenate([np.full(len(outputs), not example.planted) for example, outputs in judged])
    limits = phone_limits(phones, confidences, right, wrong, inventory.kinds, _NATIVES_REJECTED)
    rejected, caught = (
        (confidences[group, None] < limits[phones[group]]).mean(axis=0) for group in (right, wrong)
    )
    usual, strictest = (
        _default_level(judged, limits, share) for share in (_DEFAULT_NATIVES_FLAGGED, _MOST_NATIVES_FLAGGED)
    )
    level = int(np.clip(1 + (caught < _ENOUGH_CAUGHT).sum(), usual, strictest))
    shares = rejected[level - 1], caught[level - 1]
    log.info("level %d, the default: %.3f of natives' phones flagged, %.3f of planted errors", level, *shares)
    return Thresholds(limits, level)


def _default_level(judged: Judged, limits: Floats, most_flagged: float) -> int:
    """The strictest that leaves new native speakers nearly alone."""
    flagged = np.concatenate(
        [
            confidence(outputs)[:, None] < limits[example.features.phones]
            for example, outputs in judged
            if example.view is View.NEW_SPEAKER and grade_of(example.labels) == NATIVE_GRADE
        ]
    )
    return max(1, int((flagged.mean(axis=0) <= most_flagged).sum()))


def phone_limits(
    phones: Ints,
    confidences: Floats,
    right: Mask,
    wrong: Mask,
    kinds: Sequence[str],
    ends: tuple[float, float] = _LEARNERS_REJECTED,
) -> Floats:
    """For each phone, even steps in false rejections from the gentlest to the equal-error point.

    A phone's own examples are joined by its class's.
    """
    kind_of = np.array(kinds)[phones]
    return np.stack(
        [
            _level_limits(
                confidences,
                _weights(right, phones == phone, kind_of == kind, _CLASS_RIGHT_PHONES),
                _weights(wrong, phones == phone, kind_of == kind, _CLASS_WRONG_PHONES),
                ends,
            )
            for phone, kind in enumerate(kinds)
        ]
    )


def _weights(group: Mask, own: Mask, alike: Mask, class_count: int) -> Weights:
    alike = alike if (group & alike).any() else np.ones_like(alike)
    return np.where(group, own + alike * (class_count / max(1, int((group & alike).sum()))), 0.0)


def _level_limits(
    confidences: Floats,
    right: Weights | Mask,
    wrong: Weights | Mask,
    ends: tuple[float, float] = _LEARNERS_REJECTED,
) -> Floats:
    order = np.argsort(confidences)
    rejected, caught = (
        np.cumsum(w[order], dtype=np.float64) / max(float(w.sum()), 1) for w in (right, wrong)
    )
    equal_error = max(rejected[np.abs(rejected + caught - 1).argmin()], ends[1])
    positions = np.searchsorted(rejected, np.linspace(ends[0], equal_error, LEVELS))
    limits: Floats = confidences[order[positions.clip(max=len(order) - 1)]]
    return limits
