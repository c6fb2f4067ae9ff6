"""The pictures of the figures page."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from engine.assessment import LEVELS, NATIVE_GRADE
from engine.evaluation.agreement import level_errors
from engine.evaluation.readings import Readings, expected_grade
from engine.training.labels import experts_grade


def plot_levels(models: Mapping[str, Readings], path: Path) -> None:
    figure, levels = Figure((7, 3.4), layout="constrained"), np.arange(1, LEVELS + 1)
    axes = figure.subplots()
    for colour, (name, readings) in enumerate(models.items()):
        right, wrong = (
            100 * (group.scores[:, None] <= levels).mean(axis=0) for group in level_errors(readings)
        )
        axes.plot(levels, 100 - wrong, "--", color=f"C{colour}", label=f"{name}: wrong phones missed")
        axes.plot(levels, right, color=f"C{colour}", label=f"{name}: right phones flagged")
    axes.set(xlabel="Strictness", ylabel="%", xticks=levels, ylim=0)
    axes.legend(frameon=False)
    figure.savefig(path, metadata={"Software": None})


def plot_grades(models: Mapping[str, Readings], path: Path) -> None:
    figure = Figure((7, 3.4), layout="constrained")
    for axes, (name, readings) in zip(
        figure.subplots(1, len(models), squeeze=False)[0], models.items(), strict=True
    ):
        theirs = np.array(
            [experts_grade(r.ratings) if r.ratings else NATIVE_GRADE for r, _ in readings.tested]
        )
        ours = np.array([expected_grade(result) for _, result in readings.tested])
        axes.plot([1, NATIVE_GRADE], [1, NATIVE_GRADE], color="0.75", zorder=0)
        axes.scatter(theirs + np.random.default_rng(0).uniform(-0.3, 0.3, len(theirs)), ours, 4, alpha=0.35)
        axes.set(
            title=name.capitalize(), xlabel="Experts' grade; 6 is a native speaker", ylabel="Elocute's grade"
        )
    figure.savefig(path, metadata={"Software": None})
