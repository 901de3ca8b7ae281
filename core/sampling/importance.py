"""Draw training sets for averaging over all possible ones, including the rare that dominate.

The n + 1 gaps of a uniform sample are exponential variables divided by their sum. Stretching the
gaps near an end makes the sets that extrapolate wildly common, and weights undo the stretch
(importance sampling). The random numbers are fixed, so that true values ignore the seed.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from ..arrays import Floats, mean_square
from ..memo import memo
from .draws import grid
from .streams import Stream, generator
from .weighted import Weights

Stretch = tuple[float, float]  # how much the end gap grows, and over how many gaps that fades

STRETCHES: tuple[Stretch, ...] = (
    (4, 0), (10, 0), (25, 0), (80, 0), (4, 0.7), (10, 0.7), (30, 0.7), (5, 2), (20, 2), (6, 6),
)  # fmt: skip
INNER_STRETCHES: tuple[Stretch, ...] = (
    (3, 0), (12, 0), (50, 0), (300, 0), (4, 0.7), (16, 0.7), (80, 0.7),
)  # fmt: skip
MOMENTS = 6
CONTROLLED_GAPS = 6
NODES = 24


class Batch(NamedTuple):
    """Which of the endless series of draws is meant."""

    number: int
    draws: int  # an even number
    stream: Stream = Stream.IMPORTANCE

    @property
    def generator(self) -> np.random.Generator:
        return generator(self.draws, self.stream, self.number)


class WeightedSets(NamedTuple):
    t: Floats  # (n, draws)
    weights: Weights
    noise: Floats | None = None  # of variance 1


@memo(megabytes=24)
def weighted_sets(
    n: int,
    batch: Batch,
    *,
    is_grid: bool,
    is_stretched: bool,
    is_noisy: bool = False,
) -> WeightedSets:
    if is_grid and not is_noisy:
        return WeightedSets(grid(n), Weights.certain())
    random, controls, noise = batch.generator, [], None
    if is_grid:
        t, ratios = grid(n, batch.draws), np.full(batch.draws, 1 / batch.draws)
    else:
        gaps, ratios = _gaps(n + 1, STRETCHES if is_stretched else (), batch.draws, random)
        t = 2 * np.cumsum(gaps[:-1], axis=0) - 1
        controls.append(_moments(t))
    if is_noisy:
        noise = random.standard_normal(t.shape)
        controls.insert(0, np.array([mean_square(noise), n * noise.mean(axis=0) ** 2]) - 1)
    return WeightedSets(t, Weights.of(ratios, np.vstack(controls)), noise)


def spanning_sets(n: int, batch: Batch) -> WeightedSets:
    """Sets rescaled so that their outermost points are -1 and 1."""
    gaps, ratios = _gaps(n - 1, INNER_STRETCHES, batch.draws, batch.generator)
    t = np.vstack([np.full(batch.draws, -1.0), 2 * np.cumsum(gaps, axis=0) - 1])
    from_ends = (gaps[:CONTROLLED_GAPS] + gaps[::-1][:CONTROLLED_GAPS]) * (n - 1) - 2
    return WeightedSets(t, Weights.of(ratios, from_ends))


def nodes_near_the_ends(batch: Batch) -> tuple[Floats, Floats]:
    """For each draw, random positions and weights that average over uniform X."""
    jitter = batch._replace(stream=Stream.NODES).generator.random((NODES, batch.draws))
    angles = (np.arange(NODES)[:, None] + jitter) * np.pi / NODES
    return -np.cos(angles), np.sin(angles) * np.pi / (2 * NODES)


def _moments(t: Floats) -> Floats:
    """A uniform sample's standardised Legendre moments are uncorrelated, with variance 1."""
    moments = legvander(t, MOMENTS).mean(axis=0).T[1:]
    moments *= np.sqrt(len(t) * (2 * np.arange(1, MOMENTS + 1) + 1))[:, None]
    first, second = np.tril_indices(MOMENTS)
    return np.vstack([moments, moments[first] * moments[second] - (first == second)[:, None]])


def _gaps(
    count: int, stretches: tuple[Stretch, ...], draws: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """Gaps that add up to 1, (gaps, draws), and the weights that undo their stretching.

    Half of the draws are not stretched, which keeps every weight below twice the usual.
    """
    gaps = random.standard_exponential((count, draws))
    if not stretches:
        return gaps / gaps.sum(axis=0), np.full(draws, 1 / draws)
    left = np.array([size * np.exp(-np.arange(count) / (fade + 1e-9)) for size, fade in stretches])
    extra = np.vstack([left, left[:, ::-1], (left + left[:, ::-1])[::2]])
    scales = 1 + np.vstack([np.zeros(count), extra])
    shares = np.r_[0.5, np.full(len(extra), 0.5 / len(extra))]
    # Each half of the draws holds every stretch in its due share.
    places = (np.arange(draws // 2) + random.random((2, 1))).ravel() / (draws // 2)
    gaps *= scales.T[:, np.searchsorted(np.cumsum(shares[:-1]), places)]
    gaps /= gaps.sum(axis=0)
    log_density = -np.log(scales).sum(axis=1)[:, None] - count * np.log((1 / scales) @ gaps)
    return gaps, 1 / (draws * shares @ np.exp(np.minimum(log_density, 600)))
