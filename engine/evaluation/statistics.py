"""Statistics whose intervals come from resampling speakers, since one speaker's sentences are alike."""

import warnings
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RESAMPLES = 400

Column = NDArray[np.float64]


def with_interval(
    statistic: Callable[..., float], speakers: ArrayLike, *columns: ArrayLike, form: str = ".3f"
) -> str:
    """The statistic of the columns, and its 95% interval."""
    names, owners = np.unique(speakers, return_inverse=True)
    if not len(names):
        return ""
    groups = [np.flatnonzero(owners == number) for number in range(len(names))]
    arrays, rng = [np.asarray(column) for column in columns], np.random.default_rng(0)
    draws = (
        np.concatenate([groups[i] for i in rng.integers(len(groups), size=len(groups))])
        for _ in range(_RESAMPLES)
    )
    with warnings.catch_warnings(action="ignore"):  # a draw may lack a class, and then counts for nothing
        low, high = np.nanquantile([statistic(*(a[rows] for a in arrays)) for rows in draws], [0.025, 0.975])
        return f"{statistic(*arrays):{form}} ({low:{form}} to {high:{form}})"


def mean(values: ArrayLike) -> float:
    return float(np.mean(np.asarray(values)))


def pearson(first: ArrayLike, second: ArrayLike) -> float:
    return float(np.corrcoef(np.array([first, second], float))[0, 1])


def error_curve(confidences: Column, wrong: NDArray[np.bool_]) -> tuple[Column, Column, Column]:
    """Thresholds, with the shares of right and of wrong phones that lie at or below each."""
    cuts = np.unique(confidences)
    right, caught = (
        np.searchsorted(np.sort(confidences[rows]), cuts, "right") / rows.sum() for rows in (~wrong, wrong)
    )
    return cuts, right, caught


def equal_error(confidences: Column, wrong: NDArray[np.bool_]) -> float:
    _, rejected, caught = error_curve(confidences, wrong)
    return float(np.maximum(rejected, 1 - caught).min())


def table(rows: Iterable[Sequence[str]]) -> str:
    """Markdown; the first row is the heading."""
    heading, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *body))
