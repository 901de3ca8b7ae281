"""Means over a weighted sample, with their uncertainty.

Controls are quantities whose means are known. Regressing on them cancels much of a mean's scatter.
Each half of the sample uses the slopes found in the other half, so the mean stays unbiased and its
residuals honest, however small the sample is.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints

DRAWS_PER_CONTROL = 10


class Mean(NamedTuple):
    """An estimated mean for each model, or for each model and point."""

    value: Floats
    variance: Floats  # of the estimate
    covariance: Floats | None = None  # between models, where they will be compared

    @classmethod
    def exact(cls, value: Floats, paired: bool = False) -> "Mean":
        return cls(value, np.zeros_like(value), np.zeros(2 * value.shape) if paired else None)

    def taken(self, rows: Ints) -> "Mean":
        covariance = None if self.covariance is None else self.covariance[np.ix_(rows, rows)]
        return Mean(self.value[rows], self.variance[rows], covariance)

    @property
    def se(self) -> Floats:
        return np.sqrt(self.variance)


class Weights(NamedTuple):
    """They turn a sum over a sample's draws into a mean over all possible ones."""

    final: Floats  # they add up to 1
    halves: Floats  # (draws, 2): two estimates that are as good as independent
    ratios: Floats  # the weights before the controls adjust them
    controls: Floats  # times the ratios: (2 halves, controls, draws in a half)
    to_slopes: Floats  # from a half's terms: (2 halves, draws in a half, controls)

    @classmethod
    def of(cls, ratios: Floats, controls: Floats) -> "Weights":
        """`controls`, (controls, draws), have mean 0. A small sample uses only the first few."""
        draws = len(ratios)
        rows = np.vstack([np.ones(draws), controls])[: max(1, draws // DRAWS_PER_CONTROL)] * ratios
        halves = rows.reshape(len(rows), 2, -1).swapaxes(0, 1)
        # With few points, some controls repeat others.
        to_slopes = halves.mT @ np.linalg.pinv(halves @ halves.mT, rcond=1e-11, hermitian=True)
        shortfall = -halves.sum(axis=2, keepdims=True)
        shortfall[:, 0] += 0.5
        own, lent = ratios.reshape(2, -1), (to_slopes @ shortfall[::-1])[..., 0]
        apart = 2 * np.array([[own[0], own[1] * lent[1]], [own[0] * lent[0], own[1]]])
        apart = apart.reshape(2, -1).T
        return cls(apart.mean(axis=1), apart, ratios, halves, to_slopes)

    @classmethod
    def certain(cls) -> "Weights":
        """For a sample of one, where nothing is random."""
        return cls(np.ones(1), np.ones((1, 2)), np.ones(1), np.zeros(0), np.zeros(0))

    def mean(self, values: Floats, paired: bool = False) -> Mean:
        """Over the last axis. `paired` also finds the covariance between the rows."""
        mean = values @ self.final
        if len(self.final) == 1:
            return Mean.exact(mean, paired)
        terms = (values - mean[..., None]).reshape(-1, len(self.final))
        terms *= self.ratios
        first, second = np.hsplit(terms, 2)
        slopes = first @ self.to_slopes[0], second @ self.to_slopes[1]
        first -= slopes[1] @ self.controls[0]
        second -= slopes[0] @ self.controls[1]
        variance = np.einsum("rd,rd->r", terms, terms).reshape(mean.shape)
        return Mean(mean, variance, terms @ terms.T if paired else None)
