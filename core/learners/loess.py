"""LOESS: at each t a weighted line, with tricube weights that reach 0 at the k-th nearest point.

Where the weighted points share one x it is their mean. The work grows with n·k.
"""

from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np

from ..arrays import Bools, Floats, Ints, blocks, dot
from ..truth import Truth
from ..truth.adaptive import mean_square_between
from .linear import LinearLearner, Smoother
from .parameter import NEIGHBOURS, counts_down
from .sorted_sets import SortedSets

MOST_MODELS = 8
FAINT = 1e-30  # with less weight in all, the k points are equally far, and count equally
ARRAYS = 40  # sizes the chunks, so that all the arrays of one stay in the cache

# From some lines' weights on y and the flat indices of those y, both (k, lines): a value a line.
Summary = Callable[[Floats, Ints, slice], Floats]


class Loess(LinearLearner):
    title = "LOESS"
    parameter = NEIGHBOURS
    follows_shifts = True
    most_points = 2000

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        return cls(counts_down(n, min(4, n - 1), MOST_MODELS))

    def points_needed(self, value: float) -> int:
        return int(value)

    def tail_degree(self, value: float, n: int) -> int:
        return n if 3 <= value <= 7 else 1  # up to 7, the test error has no variance

    def unbounded(self, n: int, smoothness: float) -> Bools:
        # Two points lie within ε of a break with probability ε². Their line's slope prevails if the
        # other k - 3 weights are below ε², each with probability ε^(2/3).
        ks = np.array(self.values)
        return (ks >= 3) & (2 + 2 * (ks - 3) / 3 <= 2 * (1 - smoothness))

    def effort(self, n: int, truth: Truth) -> float:
        return 12 + n / 4 + 4 * len(truth.cells.edges)

    def smoother(self, t: Floats) -> Smoother:
        return LocalLines(self, t)


class LocalLines(Smoother):
    """Every place where a line is wanted is one entry of a flat list, with its window's start."""

    def __init__(self, family: Loess, t: Floats) -> None:
        super().__init__(family, t)
        self._sets = SortedSets(t)

    def _lines(
        self, k: int, at: Floats, starts: Ints, summary: Summary, without: Ints | None = None
    ) -> Floats:
        values, shape = np.empty(at.size), at.shape
        at, starts = at.ravel(), starts.ravel()
        for part in blocks(len(at), k * ARRAYS):
            points = starts[part] + np.arange(k)[:, None]
            offsets = self._sets.t.take(points)
            offsets -= at[part]
            radius = np.maximum(-offsets[0], offsets[-1])
            offsets *= 1 / np.where(radius > 0, radius, 1)
            weights = np.square(offsets)
            weights *= offsets
            np.subtract(1, np.abs(weights, out=weights), out=weights)
            weights *= np.square(weights)
            counts = True if without is None else points != without[part]
            if without is not None:
                weights *= counts
            if (is_tied := (total := weights.sum(axis=0)) < FAINT).any():
                weights = np.where(is_tied, counts, weights)
                total = weights.sum(axis=0)
            weights *= 1 / total
            centre = dot(weights, offsets)
            offsets -= centre
            offsets -= dot(
                weights, offsets
            )  # what rounding left, which a faint spread would magnify
            tilts = weights * offsets
            spread = dot(tilts, offsets)
            tilts *= centre / np.where(spread > 1e-24, spread, np.inf)
            weights -= tilts
            values[part] = summary(weights, points, part)
        return values.reshape(shape)

    def _starts(self, k: int, windows: Ints) -> Ints:
        return windows + (k - 1) * self._sets.row

    def _defined(self, extra: int = 0) -> Iterator[tuple[int, int]]:
        sizes = (int(k) + extra for k in self.family.values)
        return ((model, k) for model, k in enumerate(sizes) if k <= len(self.t))

    def _anywhere(self, at: Floats, summary: Summary) -> Floats:
        sets = self._sets
        places = np.broadcast_to(at.T, (len(sets.t), len(at)))
        values = np.full((len(self.family), *places.shape), np.nan)
        for model, k in self._defined():
            starts = self._starts(k, sets.step_at(sets.handovers(k), places))
            values[model] = self._lines(k, places, starts, summary)
        return values.swapaxes(1, 2)

    def _at_points(self, summary: Summary, leaves_out: bool = False) -> Floats:
        sets = self._sets
        values = np.full((len(self.family), *sets.t.shape), np.nan)
        without = np.arange(sets.t.size) if leaves_out else None
        for model, k in self._defined(extra=leaves_out):
            starts = self._starts(k, sets.own_window(k))
            values[model] = self._lines(k, sets.t, starts, summary, without)
        return sets.unsort(values)

    def _applied_to(self, y: Floats) -> Summary:
        ordered = self._sets.sort(y)
        return lambda weights, points, _: dot(weights, ordered.take(points))

    def predict(self, y: Floats, at: Floats) -> Floats:
        return self._anywhere(at, self._applied_to(y))

    def fitted(self, y: Floats) -> Floats:
        return self._at_points(self._applied_to(y))

    def left_out(self, y: Floats) -> Floats:
        return y - self._at_points(self._applied_to(y), leaves_out=True)

    def gain(self, at: Floats) -> Floats:
        def squares(weights: Floats, *_: object) -> Floats:
            return dot(weights, weights)

        return self._at_points(squares) if at is self.t else self._anywhere(at, squares)

    def leverage(self) -> Floats:
        def own(weights: Floats, points: Ints, part: slice) -> Floats:
            return weights[np.arange(part.start, part.stop) - points[0], np.arange(len(points[0]))]

        return self._at_points(own)

    def distance(self, y: Floats, truth: Truth) -> Floats:
        distances = np.full((len(self.family), y.shape[1]), np.nan)
        for model, k in self._defined():
            distances[model] = self._distance(k, self._applied_to(y), truth)
        return distances

    def _distance(self, k: int, summary: Summary, truth: Truth) -> Floats:
        """The curve has a corner wherever the k-th nearest point changes. Many blur together."""
        sets = self._sets
        handovers = sets.handovers(k)
        corners = np.sort(np.hstack([handovers, sets.handovers(k - 1) if k > 1 else sets.t]))
        corners = corners[:, :: 1 if k <= 6 else k // 3]
        always = np.union1d(truth.cells.edges, np.linspace(-1, 1, 5))
        edges = np.sort(np.hstack([corners.clip(-1, 1), always + 0 * sets.row]))

        def gaps(at: Floats, owners: Ints) -> Floats:
            windows = sets.step_at(handovers, at, owners[:, None])
            return self._lines(k, at, windows + (k - 1) * owners[:, None], summary) - truth(at)

        return mean_square_between(edges, gaps)
