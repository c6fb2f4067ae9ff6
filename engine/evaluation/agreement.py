"""Agreement with the experts who rated the learners. A refused recording counts as wholly wrong."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.assessment import LEVELS
from engine.evaluation.readings import Readings, expected_grade, text_words
from engine.evaluation.statistics import Column, mean, pearson, table, with_interval
from engine.training.corpus import RIGHT_FROM, WRONG_BELOW, Row
from engine.training.labels import experts_grade

_PUBLISHED = {
    "GOPT": {"Phone": "0.612", "Word": "0.549", "Sentence": "0.742"},
    "MuFFIN, the published best": {"Phone": "0.742", "Word": "0.714", "Sentence": "0.830"},
    "Azure": {"Sentence": "0.782"},
}
_SENTENCE = {
    "Sentence": ("total", "total"),
    "Fluency": ("fluency", "fluency"),
    "Prosody": ("prosodic", "prosody"),
}
_GROUPS: dict[str, Callable[[Row], bool]] = {
    "Age 9 or under": lambda row: row.get("age", 10) < 10,
    "Age 10 to 17": lambda row: 10 <= row.get("age", 0) < 18,
    "Adults": lambda row: row.get("age", 0) >= 18,
    "Female": lambda row: row.get("gender") == "f",
    "Male": lambda row: row.get("gender") == "m",
}


class Rated(NamedTuple):
    speakers: NDArray[np.str_]
    marks: Column  # (items, experts)
    scores: Column


def rated_items(readings: Readings) -> dict[str, Rated]:
    """The kind "Level" holds each phone's `flagged_from` in place of a score."""
    items: dict[str, list[tuple[str, list[float], float | None]]] = defaultdict(list)
    for recording, result in readings.pinned:
        rated_words = recording.ratings["words"] if recording.ratings else []
        for rated, word in zip_longest(rated_words, text_words(result)):
            items["Word"].append((recording.speaker, rated["total"], word.score if word else 0))
            if word and word.score:
                items["Stress"].append((recording.speaker, rated["stress"], word.stress_score))
            for marks, phone in zip_longest(rated["phone_scores"], word.phones if word else ()):
                items["Phone"].append((recording.speaker, marks, phone.score if phone else 0))
                items["Level"].append(
                    (recording.speaker, marks, (phone.flagged_from or LEVELS + 1) if phone else 1)
                )
    for recording, result in readings.tested:
        for name, (theirs, ours) in _SENTENCE.items() if recording.ratings else ():
            marks = (recording.ratings or {})[theirs]
            items[name].append((recording.speaker, marks, getattr(result.scores, ours, 0)))
    return {name: Rated(*map(np.array, zip(*rows, strict=True))) for name, rows in items.items()}


def consensus(kind: str, marks: Column) -> Column:
    """As the corpus publishes them."""
    agreed: Column = marks.mean(axis=1) if kind == "Phone" else np.floor(np.median(marks, axis=1))
    return agreed


def agreement_table(models: Mapping[str, Readings]) -> str:
    items = {name: rated_items(readings) for name, readings in models.items()}
    rows = [
        ["Pearson r", *(name.capitalize() for name in models), "One expert against the rest", *_PUBLISHED]
    ]
    for kind in ("Phone", "Word", "Stress", *_SENTENCE):
        columns = [one[kind] for one in items.values()]
        rows.append(
            [
                kind,
                *(with_interval(pearson, c.speakers, consensus(kind, c.marks), c.scores) for c in columns),
                with_interval(_among_experts, columns[0].speakers, columns[0].marks),
                *(figures.get(kind, "") for figures in _PUBLISHED.values()),
            ]
        )
    return table(rows)


def _among_experts(marks: Column) -> float:
    others = marks.sum(axis=1, keepdims=True) - marks
    return mean([pearson(one, rest) for one, rest in zip(marks.T, others.T, strict=True)])


def level_errors(readings: Readings) -> tuple[Rated, Rated]:
    """The right phones and the wrong ones, each with its level."""
    levels = rated_items(readings)["Level"]
    marks = levels.marks.mean(axis=1)
    right, wrong = (Rated(*(c[rows] for c in levels)) for rows in (marks >= RIGHT_FROM, marks < WRONG_BELOW))
    return right, wrong


def levels_table(models: Mapping[str, Readings]) -> str:
    columns = [["Level", *map(str, range(1, LEVELS + 1))]]
    for name, readings in models.items():
        for title, group, error in zip(
            ("right phones flagged", "wrong phones missed"),
            level_errors(readings),
            (np.less_equal, np.greater),
            strict=True,
        ):
            shares = (
                with_interval(mean, group.speakers, 100 * error(group.scores, n), form=".1f")
                for n in range(1, LEVELS + 1)
            )
            columns.append([f"{name.capitalize()}: {title}, %", *shares])
    return table(zip(*columns, strict=True))


def fairness_table(models: Mapping[str, Readings]) -> str:
    rows = [["Model", "Learners", "Speakers", "Grade too high by", "Grade off by", "Right phones flagged, %"]]
    for name, readings in models.items():
        right, _ = level_errors(readings)
        flagged = 100 * (right.scores <= readings.pinned[0][1].strictness)
        for title, belongs in _GROUPS.items():
            errors = [
                (r.speaker, expected_grade(result) - experts_grade(r.ratings))
                for r, result in readings.tested
                if r.ratings and belongs(r.ratings)
            ]
            if not errors:
                continue
            speakers, signed = map(np.array, zip(*errors, strict=True))
            theirs = np.isin(right.speakers, speakers)
            rows.append(
                [
                    name.capitalize(),
                    title,
                    str(len(set(speakers))),
                    with_interval(mean, speakers, signed, form="+.2f"),
                    with_interval(mean, speakers, np.abs(signed), form=".2f"),
                    with_interval(mean, right.speakers[theirs], flagged[theirs], form=".1f"),
                ]
            )
    return table(rows)
