"""Graded segments, summed up by sentence and for the whole take."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from engine.assessment import (
    LOWEST_GRADE,
    Assessment,
    MachineScores,
    Mark,
    Pace,
    Scores,
    SentenceResult,
    WordResult,
)
from engine.scoring.grade import ScoredPhones, SentenceScores, percent, rounded, sentence_scores
from engine.take.grader import Segment
from engine.take.model import Model
from engine.text.script import Script

_SHORTEST_PAUSE = 0.3


@dataclass(frozen=True)
class GradedSentence:
    result: SentenceResult
    scores: SentenceScores | None  # None if it was not read
    phones_read: int
    words_read: int
    words: int


def grade_sentences(
    model: Model, script: Script, numbers: range, segments: list[Segment]
) -> list[GradedSentence]:
    """`segments` must include all that hold words of these sentences."""
    words = defaultdict(list)
    for segment in segments:
        for word in segment.words:
            if word.phones and word.span:
                words[bisect_right(script.sentences, word.span[0], key=lambda span: span[0]) - 1].append(word)
    return [_grade_sentence(model, script, number, words[number], segments) for number in numbers]


def _grade_sentence(
    model: Model, script: Script, number: int, words: list[WordResult], segments: list[Segment]
) -> GradedSentence:
    span = script.sentences[number]
    spoken = [word for word in words if word.miscue is None]
    words_read = len(spoken)
    result = SentenceResult(script.written[slice(*span)], span, None, None, LOWEST_GRADE, float(LOWEST_GRADE))
    if not words_read:
        return GradedSentence(result, None, 0, 0, len(words))
    read = ScoredPhones.join([segment.read[number] for segment in segments if number in segment.read])
    scores = sentence_scores(read, model.describer.durations)
    expected = round(
        LOWEST_GRADE + (model.grade.expected(scores) - LOWEST_GRADE) * words_read / len(words), 2
    )
    result = replace(
        result, start=spoken[0].start, end=spoken[-1].end, grade=rounded(expected), grade_expected=expected
    )
    return GradedSentence(result, scores, len(read.phones), words_read, len(words))


def summarise(blank: Assessment, sentences: list[GradedSentence], words: list[WordResult]) -> Assessment:
    """At least one word must have been read."""
    sizes = [sentence.words for sentence in sentences]
    expected = round(float(np.average([s.result.grade_expected for s in sentences], weights=sizes)), 2)
    completeness = sum(sentence.words_read for sentence in sentences) / sum(sizes)
    rows, weights = zip(*((s.scores, s.phones_read) for s in sentences if s.scores), strict=True)
    mean = SentenceScores(*np.average(rows, axis=0, weights=weights).tolist())
    shares = (mean.total * completeness, mean.accuracy, mean.fluency, mean.prosody, completeness)
    return replace(
        blank,
        grade=rounded(expected),
        grade_expected=expected,
        scores=Scores(*map(percent, shares)),
        machine=MachineScores(round(mean.posterior, 3), round(mean.duration, 3), round(mean.rate, 2)),
        pace=_pace(words, blank.strictness),
        sentences=tuple(sentence.result for sentence in sentences),
        words=tuple(words),
    )


def _pace(words: list[WordResult], strictness: int) -> Pace:
    times = [(word.start, word.end) for word in words if word.start is not None and word.end is not None]
    correct = sum(word.miscue is None and _recognisable(word, strictness) for word in words)
    pauses = [(end, start) for (_, end), (start, _) in pairwise(times) if start - end >= _SHORTEST_PAUSE]
    return Pace(round(60 * correct / (times[-1][1] - times[0][0]), 1), tuple(pauses))


def _recognisable(word: WordResult, strictness: int) -> bool:
    """Reading assessments do not count an accent as an error: most of the phones must be right."""
    return word.mark(strictness) is not Mark.MISPRONOUNCED or 2 * sum(
        phone.mark(strictness) is Mark.MISPRONOUNCED for phone in word.phones
    ) < len(word.phones)
