"""Average a quantity over all possible training x, including the rare ones that dominate it.

The n + 1 gaps of a uniform sample are exponential variables divided by their sum. Stretching the
gaps near an end makes the sets that extrapolate wildly common, and weights undo the stretch
(importance sampling). Moments whose means are known then cancel most of the remaining scatter
(control variates).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from ..arrays import Floats, blocks
from ..memo import memo
from .streams import Stream, generator

# How much the end gap grows, and over how many gaps that fades.
STRETCHES = [
    (4, 0),
    (16, 0),
    (100, 0),
    (3, 1.5),
    (10, 1),
    (40, 1),
    (3, 4),
    (10, 3),
    (30, 3),
    (6, 7),
]
MOMENTS = 6


class Estimate(NamedTuple):
    mean: Floats
    variance: Floats  # of that mean


class Designs(NamedTuple):
    """A batch of training x, (n, draws), and weights that turn a sum over it into a mean."""

    t: Floats
    weights: Floats
    ratios: Floats  # the weights before the controls adjust them
    controls: Floats  # orthonormal columns, (draws, controls)

    @classmethod
    def weighed(cls, t: Floats, ratios: Floats, controls: Floats, known: Floats) -> "Designs":
        """Change the weights as little as gives each control, (controls, draws), its known mean.

        The change is proportional to the ratio squared, so the rare sets keep their weights.
        """
        weighted = (controls * ratios).T
        spread, axes = np.linalg.eigh(weighted.T @ weighted)
        keep = spread > 1e-10 * spread[-1]  # with few points, some controls repeat others
        whiten = axes[:, keep] / np.sqrt(spread[keep])
        orthonormal = weighted @ whiten
        weights = ratios * (1 + orthonormal @ ((known - weighted.sum(axis=0)) @ whiten))
        return cls(t, weights, ratios, orthonormal)

    def mean(self, quantity: Callable[[Floats], Floats], models: int) -> Estimate:
        """The mean of a quantity that maps a block of t to (rows, sets)."""
        n, draws = self.t.shape
        values = np.hstack([quantity(self.t[:, part]) for part in blocks(draws, n * models)])
        return self.estimate(values)

    def estimate(self, values: Floats) -> Estimate:
        mean = values @ self.weights
        terms = (values - mean[:, None]) * self.ratios
        terms -= terms @ self.controls @ self.controls.T
        with np.errstate(over="ignore"):
            return Estimate(mean, np.square(terms).sum(axis=1))


def grid(n: int) -> Floats:
    return np.linspace(-1, 1, n)[:, None]


def fixed_grid(n: int) -> Designs:
    return Designs(grid(n), np.ones(1), np.ones(1), np.zeros((1, 0)))


@memo(megabytes=24)
def random_designs(n: int, draws: int, batch: int) -> Designs:
    left = stretches(n + 1, STRETCHES)
    right = left[:, ::-1]
    gaps, ratios = stretched_gaps(np.vstack([left, right, (left + right)[::2]]), draws, batch)
    t = 2 * np.cumsum(gaps[:-1], axis=0) - 1

    # The standardised Legendre moments of a uniform sample are uncorrelated, with variance 1.
    moments = np.hstack([legvander(t[:, s], MOMENTS).mean(axis=0).T for s in blocks(draws, 8 * n)])
    moments[1:] *= np.sqrt(n * (2 * np.arange(1, MOMENTS + 1) + 1))[:, None]
    first, second = np.triu_indices(MOMENTS + 1)
    return Designs.weighed(t, ratios, moments[first] * moments[second], 1.0 * (first == second))


def stretches(count: int, shapes: list[tuple[int, float]]) -> Floats:
    """One row a shape: the extra length of each of `count` gaps, from the left."""
    return np.array([size * np.exp(-np.arange(count) / (fade + 1e-9)) for size, fade in shapes])


def stretched_gaps(extra: Floats, draws: int, batch: int) -> tuple[Floats, Floats]:
    """Gaps that add up to 1, (gaps, draws), and the weights that undo their stretching.

    Half of the draws are not stretched, which keeps every weight below twice the usual.
    """
    count = extra.shape[1]
    scales = 1 + np.vstack([np.zeros(count), extra])
    shares = np.full(len(scales), draws // 2 // len(extra))
    shares[0] = draws - shares[1:].sum()
    gaps = generator(0, Stream.DESIGNS, batch).standard_exponential((count, draws))
    gaps *= np.repeat(scales.T, shares, axis=1)
    gaps /= gaps.sum(axis=0)
    log_density = -np.log(scales).sum(axis=1)[:, None] - count * np.log((1 / scales) @ gaps)
    return gaps, 1 / (shares @ np.exp(np.minimum(log_density, 600)))
