"""Fits the weights that tell a stressed syllable from the others of its word."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.utils.class_weight import compute_sample_weight

from engine.audio.units import Floats
from engine.scoring.stress import Prominence, prominence_inputs, stress_cues, syllables
from engine.text.phones import PhoneSet
from engine.training.measured import Measured

log = logging.getLogger(__name__)

_RIGHT_STRESS = 10  # an expert's mark


def fit_prominence(measured: Sequence[Measured], phones: PhoneSet) -> Prominence:
    """Each rightly stressed word gives pairs of its stressed vowel and another."""
    if not (pairs := [pair for one in measured for pair in _pairs(one, phones)]):  # as in French
        width = prominence_inputs(measured[0].transcript, measured[0].acoustics, phones).shape[1]
        return Prominence(np.zeros(width, np.float32))
    stressed, weak, first = map(np.array, zip(*pairs, strict=True))
    count = stress_cues(measured[0].transcript, measured[0].acoustics).shape[1]
    cues, settings = np.split(stressed - weak, [count], axis=1)
    # The circumstances only explain cues away: told to the classifier, they would vote for the usual stress.
    explained = Ridge().fit(settings, cues).coef_.T
    leads = cues - settings @ explained
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    balance = np.tile(compute_sample_weight("balanced", first), 2)
    weights = model.fit(np.vstack([leads, -leads]), np.repeat([1, 0], len(leads)), balance).coef_[0]
    log.info("the stressed one of two syllables is told in %.3f", (leads @ weights > 0).mean())
    return Prominence(np.append(weights, -explained @ weights).astype(np.float32))


def _stressed_rightly(measured: Measured, word: int) -> bool:
    return not measured.stress_marks or measured.stress_marks[word] == _RIGHT_STRESS


def _pairs(measured: Measured, phones: PhoneSet) -> Iterator[tuple[Floats, Floats, bool]]:
    transcript, first = measured.transcript, 0
    cues = prominence_inputs(transcript, measured.acoustics, phones)
    for number, word in enumerate(measured.transcript.words):
        found = syllables(word, phones)
        if found and len(found.accepted) == 1 and _stressed_rightly(measured, number):
            stressed = first + found.expected
            for other in (first + position for position in found.others):
                yield cues[stressed], cues[other], stressed < other
        first += len(word.phones)
