"""Diagonal Gaussian mixtures for HMM states, and their sufficient statistics."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from engine.audio.units import Floats, Ints

# (states, components, 1 + 2 * dimensions): occupancy, then sums of x, then sums of x squared.
# They are linear in the data, which is what approximate MAP adaptation relies on.
Statistics = NDArray[np.float64]

_VARIANCE_FLOOR = 0.01
_PRIOR_FRAMES = 3.0  # of a unit Gaussian, so that an unused component stays defined


def _moments(features: Floats) -> Floats:
    return np.hstack([np.ones_like(features[:, :1]), features, np.square(features)])


@dataclass(frozen=True)
class Mixtures:
    weights: NDArray[np.float64]  # (states, components)
    means: NDArray[np.float64]  # (states, components, dimensions)
    variances: NDArray[np.float64]

    @classmethod
    def flat(cls, states: int, dimensions: int) -> Self:
        return cls(np.ones((states, 1)), np.zeros((states, 1, dimensions)), np.ones((states, 1, dimensions)))

    @classmethod
    def estimate(cls, statistics: Statistics) -> Self:
        counts = statistics[..., :1] + _PRIOR_FRAMES
        sums, squares = np.split(statistics[..., 1:], 2, axis=-1)
        means = sums / counts
        variances = np.maximum((squares + _PRIOR_FRAMES) / counts - means**2, _VARIANCE_FLOOR)
        return cls(counts[..., 0] / counts.sum(axis=1), means, variances)

    def split(self, rng: np.random.Generator) -> Self:
        shift = 0.2 * np.sqrt(self.variances) * rng.normal(size=self.means.shape)
        return type(self)(
            np.hstack([self.weights / 2] * 2),
            np.hstack([self.means + shift, self.means - shift]),
            np.hstack([self.variances] * 2),
        )

    @cached_property
    def _coefficients(self) -> Floats:
        """(components, states, moments), so that log densities are one matrix product."""
        constant = np.log(self.weights) - 0.5 * (self.means**2 / self.variances + np.log(self.variances)).sum(
            -1
        )
        parts = np.dstack([constant, self.means / self.variances, -0.5 / self.variances])
        return np.ascontiguousarray(parts.transpose(1, 0, 2), np.float32)

    def emissions(self, features: Floats) -> Floats:
        """(frames, states) log likelihoods, each state's best component standing for its mixture."""
        components, states, _ = self._coefficients.shape
        densities = _moments(features) @ self._coefficients.reshape(components * states, -1).T
        best: Floats = densities.reshape(len(features), components, states).max(axis=1)
        return best

    def accumulate(self, features: Floats, states: Ints) -> Statistics:
        """Frames whose state is negative are left out."""
        statistics = []
        for state in range(len(self.weights)):
            moments = _moments(features[states == state])
            shares = softmax(moments @ self._coefficients[:, state].T, axis=1)
            statistics.append(shares.T @ moments)
        return np.array(statistics, np.float64)


def approximate_map(native: Statistics, learner: Statistics, weight: float) -> Mixtures:
    """The EduSpeak paper's adaptation: native counts plus `weight` times the learners' counts."""
    return Mixtures.estimate(native + weight * learner)
