"""Support vector machines that tell a phone from each of its usual substitutes, as in the second paper."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.audio.units import Floats, Ints
from engine.scoring.arrays import Arrays

UNRIVALLED = 2.0  # margins are cut off here


@dataclass(frozen=True)
class PairClassifiers(Arrays):
    """RBF kernels on landmarks that all pairs share, so that they are small and quick."""

    centre: Floats
    gain: Floats
    landmarks: NDArray[np.float16]
    weights: NDArray[np.float16]  # (landmarks + 1, pairs): the bias comes last
    pairs: Ints  # (2, pairs): a margin is positive for the first phone, and negative for the second

    @cached_property
    def _unpacked(self) -> tuple[Floats, Floats]:
        return self.landmarks.astype(np.float32), self.weights.astype(np.float32)

    def kernels(self, spectra: Floats) -> Floats:
        points, landmarks = (spectra - self.centre) * self.gain, self._unpacked[0]
        distances = np.square(points).sum(axis=1, keepdims=True) + np.square(landmarks).sum(axis=1)
        kernels: Floats = np.exp(2 * points @ landmarks.T - distances)
        return kernels

    def least_margins(self, phones: Ints, spectra: Floats) -> Floats:
        """How clearly each phone was itself and not its nearest substitute."""
        sides = (phones[:, None] == self.pairs[0]).astype(np.float32) - (phones[:, None] == self.pairs[1])
        weights = self._unpacked[1]
        margins = self.kernels(spectra) @ weights[:-1] + weights[-1]
        least: Floats = np.where(sides, sides * margins, UNRIVALLED).min(axis=1)
        return least.clip(-UNRIVALLED, UNRIVALLED)
