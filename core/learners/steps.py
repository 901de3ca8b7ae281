"""Shared by the learners whose fits are step functions. Here sets come first: (sets, points)."""

import numpy as np

from ..arrays import Floats, Ints
from ..truth import Truth

TIE = 1e-11  # distances that differ by less are equal, whatever rounding did to a grid


class SortedSets:
    """A block of sets, each in order of x."""

    def __init__(self, t: Floats) -> None:
        n, sets = t.shape
        self.row = np.arange(sets)[:, None]
        self._order = np.argsort(t.T, axis=1, kind="stable") + n * self.row
        self.t = self.sort(t)

    def sort(self, values: Floats) -> Floats:
        """(points, sets) to (sets, sorted points)."""
        return values.T.ravel()[self._order]

    def unsort(self, values: Floats) -> Floats:
        """(models, sets, sorted points) to (models, points, sets)."""
        rank = np.empty(self._order.size, dtype=np.intp)
        rank[self._order.ravel()] = np.arange(len(rank))
        unsorted = values.reshape(len(values), -1).take(rank, axis=1)
        return unsorted.reshape(values.shape).swapaxes(1, 2)

    def step_at(self, edges: Floats, at: Floats) -> Ints:
        """The step that holds each of `at`, as a flat index. An edge belongs to the lower step."""
        if not edges.size:
            return self.row + np.zeros(at.shape[1], dtype=np.intp)
        # Lay the sets end to end, so that one search serves them all. `interp` looks beside its
        # last answer first, which makes it several times faster than `searchsorted` here.
        shift = 2 * (max(np.abs(at).max(), np.abs(edges).max()) + 1) * self.row
        ranks = np.arange(edges.size, dtype=float)
        passed = np.interp(at + (shift - TIE), (edges + shift).ravel(), ranks, right=edges.size)
        return np.ceil(passed, out=passed).astype(np.intp) + self.row


def running_sums(y: Floats) -> Floats:
    """Column j holds the sum of a set's first j values."""
    sums = np.zeros((len(y), y.shape[1] + 1))
    np.cumsum(y, axis=1, out=sums[:, 1:])
    return sums


def step_distance(edges: Floats, heights: Floats, truth: Truth) -> Floats:
    """E(f - f̂)², exactly and step by step: ∫(f - c)² = ∫f² - 2c∫f + c²·width."""
    ends = np.empty((len(heights), heights.shape[1] + 1))
    ends[:, 0], ends[:, -1] = -1, 1
    np.clip(edges, -1, 1, out=ends[:, 1:-1])
    excess = heights * np.diff(ends) - 2 * np.diff(truth.integral(ends))
    square = truth.variance + truth.level**2
    return np.maximum(0, square + np.einsum("sw,sw->s", heights, excess) / 2)
