"""Draw data, laid out so that sliders morph the sample and never reshuffle it.

Each batch of sets has one stream for x and one for noise, drawn point by point. So point i of set
b depends on the seed alone. Shared links rely on that layout.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..memo import memo
from .streams import Stream, generator

BATCH = 1000
TEST_BATCH = 50  # sets whose independent test sets share a random stream
BUFFERED = 32_000
ALL = slice(None)
Shape = tuple[int, int]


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

    def batch(self, index: int, count: int = BATCH) -> Sets:
        """The first of BATCH training sets."""
        shape, sets = (self.n, BATCH), slice(count)
        t = grid(self.n, count) if self.is_grid else self._uniform(Stream.X, index, shape, sets)
        return Sets(t, self._normal(Stream.NOISE, index, shape, sets))

    @memo(megabytes=1)
    def one_set(self, index: int) -> Sets:
        batch, column = divmod(index, BATCH)
        return self.batch(batch, column + 1).only([column])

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

    def _uniform(self, stream: Stream, index: int, shape: Shape, kept: slice = ALL) -> Floats:
        t = _columns(generator(self.seed, stream, index).random, shape, kept, 2)
        t -= 1
        return t

    def _normal(self, stream: Stream, index: int, shape: Shape, kept: slice = ALL) -> Floats:
        draw = generator(self.seed, stream, index).standard_normal
        return _columns(draw, shape, kept, np.sqrt(self.sigma2))


def _columns(draw: Callable[..., Floats], shape: Shape, kept: slice, scale: float) -> Floats:
    """A stream cannot skip, so all is drawn, but a few rows at a time, which stay in the cache."""
    rows, width = shape
    values = np.empty((rows, len(range(width)[kept])))
    buffer = np.empty((min(rows, max(1, BUFFERED // width)), width))
    for first in range(0, rows, len(buffer)):
        part = values[first : first + len(buffer)]
        np.multiply(draw(out=buffer[: len(part)])[:, kept], scale, out=part)
    return values


def grid(n: int, sets: int = 1) -> Floats:
    return np.broadcast_to(np.linspace(-1, 1, n)[:, None], (n, sets))
