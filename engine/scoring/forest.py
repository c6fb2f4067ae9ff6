"""Regression trees."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.audio.units import Floats
from engine.scoring.arrays import Arrays


@dataclass(frozen=True)
class Forest(Arrays):
    """All trees' nodes in one list. A leaf is both of its own children."""

    roots: NDArray[np.int16]
    features: NDArray[np.int8]
    thresholds: Floats
    children: NDArray[np.int16]  # (nodes, 2): at or below the threshold, then above it
    values: Floats

    def predict(self, example: ArrayLike) -> float:
        above = np.asarray(example, np.float32)[self.features] > self.thresholds
        step = np.where(above, self.children[:, 1], self.children[:, 0])
        nodes = self.roots
        while ((following := step[nodes]) != nodes).any():
            nodes = following
        return float(self.values[nodes].mean())
