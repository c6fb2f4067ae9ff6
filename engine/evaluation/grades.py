"""The EduSpeak paper's Tables 3 and 4, and the grades of strangers."""

from collections.abc import Mapping
from dataclasses import astuple

import numpy as np

from engine.assessment import LOWEST_GRADE, NATIVE_GRADE, Mark
from engine.evaluation.readings import Reading, Readings, expected_grade, text_words
from engine.evaluation.statistics import Column, mean, pearson, table, with_interval
from engine.training.labels import experts_grade
from engine.training.trees import fit_trees

_PAPER = {  # with natives, and without
    "Posterior": ("0.727", "0.682"),
    "Posterior + duration": ("0.742", "0.694"),
    "Posterior + duration + rate": ("0.757", "0.695"),
    "Elocute's grade, from its learned scores": ("", ""),
}


def machine_score_table(models: Mapping[str, Readings], with_natives: bool, seed: int) -> str:
    columns = [["Scores", *_PAPER], ["Paper", *(figures[not with_natives] for figures in _PAPER.values())]]
    for name, readings in models.items():
        _, known_grades, known_scores, _ = _graded(readings.withheld, with_natives)
        speakers, grades, scores, learned = _graded(readings.tested, with_natives)
        predictions = [
            fit_trees(known_scores[:, :count], known_grades, trees=40, leaves=16, seed=seed).predict(
                scores[:, :count]
            )
            for count in (1, 2, 3)
        ]
        columns.append(
            [
                name.capitalize(),
                *(with_interval(pearson, speakers, grades, p) for p in (*predictions, learned)),
            ]
        )
    return table(zip(*columns, strict=True))


def _graded(readings: list[Reading], with_natives: bool) -> list[Column]:
    rows = [
        (
            r.speaker,
            experts_grade(r.ratings) if r.ratings else NATIVE_GRADE,
            astuple(a.machine),
            expected_grade(a),
        )
        for r, a in readings
        if a.machine and (r.ratings or with_natives)
    ]
    return [np.array(column) for column in zip(*rows, strict=True)]


def strangers_table(models: Mapping[str, Readings]) -> str:
    rows = [["Model", "Accent", "Readers", "Mean grade", "Sentences graded 6, %", "Phones flagged, %"]]
    for name, readings in models.items():
        for accent in dict.fromkeys(r.accent for r, _ in readings.strangers):
            group = [(r.speaker, result) for r, result in readings.strangers if r.accent == accent]
            grades = [(s, expected_grade(result)) for s, result in group]
            sixes = [
                (s, 100 * (grade == NATIVE_GRADE))
                for s, result in group
                for grade in [sentence.grade for sentence in result.sentences] or [LOWEST_GRADE]
            ]
            flags = [
                (s, 100 * (phone.mark(result.strictness) is Mark.MISPRONOUNCED))
                for s, result in group
                for word in text_words(result)
                for phone in word.phones
            ]
            figures = (
                with_interval(mean, [s for s, _ in pairs], [value for _, value in pairs], form=form)
                for pairs, form in ((grades, ".2f"), (sixes, ".0f"), (flags, ".1f"))
            )
            rows.append([name.capitalize(), accent, str(len({s for s, _ in group})), *figures])
    return table(rows)
