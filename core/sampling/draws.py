"""Draw data, laid out so that sliders morph the sample and never reshuffle it.

Each batch of sets has one stream for x and one for noise, drawn point by point. So point i of set
b depends on the seed alone. Shared links rely on that layout.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..memo import memo
from .streams import Stream, generator

BATCH = 1000
TEST_BATCH = 50  # sets whose independent test sets share a random stream


class Sets(NamedTuple):
    """Positions and noise, each (points, sets). y is f(t) + noise."""

    t: Floats
    noise: Floats

    def only(self, part: slice | list[int]) -> "Sets":
        return Sets(self.t[:, part], self.noise[:, part])


class Sampler(NamedTuple):
    seed: int
    n: int
    sigma2: float
    is_grid: bool

    def batch(self, index: int) -> Sets:
        """BATCH training sets."""
        shape = self.n, BATCH
        t = grid(self.n, BATCH) if self.is_grid else self._uniform(Stream.X, index, shape)
        return Sets(t, self._normal(Stream.NOISE, index, shape))

    @memo(megabytes=1)
    def one_set(self, index: int) -> Sets:
        batch, column = divmod(index, BATCH)
        return self.batch(batch).only([column])

    def test_sets(self, size: int, sets: range) -> Sets:
        """An independent test set for each of these training sets."""
        batches = range(sets[0] // TEST_BATCH, sets[-1] // TEST_BATCH + 1)
        shape, first = (size, TEST_BATCH), sets[0] % TEST_BATCH
        t = np.hstack([self._uniform(Stream.FRESH_X, b, shape) for b in batches])
        noise = np.hstack([self._normal(Stream.FRESH_NOISE, b, shape) for b in batches])
        return Sets(t, noise).only(slice(first, first + len(sets)))

    def redraws(self, t: Floats, count: int, fresh_x: bool) -> Sets:
        """Fresh samples as large as the set `t`, (n, 1), at its own x or at fresh ones."""
        shape = count, len(t)  # one draw a row, so that a further draw keeps the earlier ones
        noise = self._normal(Stream.FRESH_NOISE if fresh_x else Stream.SAME_X_NOISE, 0, shape)
        at = self._uniform(Stream.FRESH_X, 0, shape) if fresh_x else np.broadcast_to(t.T, shape)
        return Sets(at.T, noise.T)

    def _uniform(self, stream: Stream, index: int, shape: tuple[int, int]) -> Floats:
        t = generator(self.seed, stream, index).random(shape)
        t *= 2
        t -= 1
        return t

    def _normal(self, stream: Stream, index: int, shape: tuple[int, int]) -> Floats:
        noise = generator(self.seed, stream, index).standard_normal(shape)
        noise *= np.sqrt(self.sigma2)
        return noise


def grid(n: int, sets: int = 1) -> Floats:
    return np.broadcast_to(np.linspace(-1, 1, n)[:, None], (n, sets))
