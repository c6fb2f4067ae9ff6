"""Bagged regression trees, stored as arrays so that scoring needs neither scikit-learn nor a pickle."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.audio.units import Floats


@dataclass(frozen=True)
class Forest:
    """All trees' nodes in one list. A leaf is both of its own children."""

    roots: NDArray[np.int16]
    features: NDArray[np.int8]
    thresholds: Floats
    children: NDArray[np.int16]  # (nodes, 2): at or below the threshold, then above it
    values: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))

    def predict(self, example: ArrayLike) -> float:
        above = np.asarray(example, np.float32)[self.features] > self.thresholds
        step = np.where(above, self.children[:, 1], self.children[:, 0])
        nodes = self.roots
        while ((following := step[nodes]) != nodes).any():
            nodes = following
        return float(self.values[nodes].mean())
