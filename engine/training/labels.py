"""What the scorer should say about each phone. NaN is "nobody knows"."""

import numpy as np
from rapidfuzz.distance import Levenshtein

from engine.assessment import NATIVE_GRADE
from engine.audio.units import Floats
from engine.scoring.learned import Output
from engine.text.phones import Pronunciation, bare
from engine.training.corpus import Recording, Row

_GRADE_CUTS = (0.25, 0.45, 0.65, 0.85)  # of the experts' mean total
_SENTENCE = {
    Output.TOTAL: "total",
    Output.ACCURACY: "accuracy",
    Output.FLUENCY: "fluency",
    Output.PROSODY: "prosodic",
}


def word_labels(recording: Recording, token: int, said: Pronunciation, alone: bool) -> Floats:
    """(phones, len(Output)). A word that is cut out `alone` has no sentence to be judged by."""
    labels = np.full((len(said), len(Output)), np.nan, np.float32)
    if recording.native:
        labels[:] = 1
        labels[:, [Output.WRONG, Output.STRESS]] = 0
        return labels
    labels[:, Output.NATIVE] = 0
    if not recording.ratings:
        return labels
    word = recording.ratings["words"][token]
    for block in Levenshtein.opcodes([*map(bare, said)], [*map(bare, word["phones"])]):
        if block.tag == "equal":
            marks = word["phone_scores"][block.dest_start : block.dest_end]
            labels[block.src_start : block.src_end, Output.PHONE] = np.mean(marks, axis=1) / 2
    labels[:, Output.WRONG] = np.clip((0.85 - labels[:, Output.PHONE]) / 0.45, 0, 1)
    labels[:, Output.WORD] = _consensus(word["total"])
    labels[:, Output.STRESS] = np.interp(np.mean(word["stress"]), [6.5, 7, 8, 9, 10], [1, 0.9, 0.3, 0.05, 0])
    if alone:
        labels[:, [Output.TOTAL, Output.ACCURACY]] = 0.9 * _consensus(word["total"])
    else:
        for output, key in _SENTENCE.items():
            labels[:, output] = sum(recording.ratings[key]) / len(recording.ratings[key]) / 10
    return labels


def mark_planted(labels: Floats, position: int | None) -> Floats:
    """A word's labels once an error is planted in it; `labels` already has a row for that phone."""
    labels = labels.copy()
    if position is None:
        labels[:, Output.STRESS], labels[:, Output.WORD] = 1, 0.9 * labels[:, Output.WORD]
    else:
        labels[position, [Output.PHONE, Output.WRONG]] = 0.1, 1
        labels[:, Output.WORD] *= 1 - min(0.65, 1.5 / len(labels))
    return labels


def lower_sentence(labels: Floats, planted_share: float) -> None:
    """By about what the experts take off for that share of wrong phones."""
    for output, slope in ((Output.TOTAL, 1.7), (Output.ACCURACY, 2.0)):
        labels[:, output] *= max(0.25, 1 - slope * planted_share)


def grade_of(labels: Floats) -> int | None:
    total = labels[:, Output.TOTAL].mean()
    if np.isnan(total):
        return None
    flawless_native = labels[0, Output.NATIVE] == 1 and total == 1
    return NATIVE_GRADE if flawless_native else _grade(total)


def experts_grade(ratings: Row) -> int:
    return _grade(sum(ratings["total"]) / len(ratings["total"]) / 10)


def _grade(total: float) -> int:
    return 1 + int(np.searchsorted(_GRADE_CUTS, total - 1e-6))


def _consensus(marks: list[float]) -> float:
    """Half median and half mean: the median resists one odd expert, and the mean is finer."""
    ordered = sorted(marks)
    return (ordered[len(marks) // 2] + sum(marks) / len(marks)) / 20
