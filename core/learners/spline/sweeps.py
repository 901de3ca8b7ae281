"""Fit smoothing splines in time proportional to n."""

from typing import Any

import numpy as np

from ...arrays import Floats, Ints, blocks
from ...memo import lazy
from ...truth import Truth
from ..linear import LinearLearner, Smoother
from ..sorted_sets import SortedSets
from .evidence import Evidence

NUDGE = 1e-30j
ARRAYS = 40  # sizes the chunks, so that all the arrays of one stay in the cache


class Sweeps(Smoother):
    """One sweep from each end gathers the evidence at every point. Arrays are (n, models, sets)."""

    def __init__(self, family: LinearLearner, t: Floats) -> None:
        super().__init__(family, t)
        self._sets = SortedSets(t)
        self._knots = np.ascontiguousarray(self._sets.t.T)
        self._penalties = np.array(family.values)[:, None]
        self._y: Floats | None = None  # the last one solved for

    def _sweep(self, y: Floats, weight: Any = 1) -> tuple[Evidence, Evidence]:
        """From the left, just after each point; and from the right, just before it."""
        n, sets = self.t.shape
        ordered, gaps = self._sets.sort(y).T, np.diff(self._knots, axis=0)
        ys = np.stack([ordered, ordered[::-1]], axis=1)[:, :, None]
        gaps = np.stack([gaps, gaps[::-1]], axis=1)[:, :, None]
        left, right = np.empty((2, 5, n, len(self.family), sets), np.result_type(weight, float))
        both = Evidence(*np.zeros((5, 2, len(self.family), sets), left.dtype))
        for i in range(n):
            before = both.carried(gaps[i - 1], self._penalties) if i else both
            both = before.with_point(ys[i], weight)
            for part in range(5):
                left[part, i], right[part, n - 1 - i] = both[part][0], before[part][1]
        return Evidence(*left), Evidence(*right)

    def _solved(self, y: Floats) -> Floats:
        if y is not self._y:
            sides, self._y = self._sweep(y), y
            self._solution = np.empty((3, *sides[0].mass.shape))
            for rows in blocks(len(y), ARRAYS * sides[0].mass[0].size):
                left, right = (Evidence(*(part[rows] for part in side)) for side in sides)
                self._solution[:, rows] = left.meet(right)
        return self._solution

    def _cubics(self, y: Floats) -> Floats:
        """On each piece, the coefficients in a variable from 0 to 1: (4, n + 1, models, sets)."""
        heights, slopes, _ = self._solved(y)
        gaps = np.diff(self._knots, axis=0)[:, None]
        cubics = np.zeros((4, len(y) + 1, *heights.shape[1:]))
        cubics[0, 0], cubics[0, 1:], cubics[1, [0, -1]] = heights[0], heights, slopes[[0, -1]]
        start = np.multiply(gaps, slopes[:-1], out=cubics[1, 1:-1])
        bend = heights[1:] - heights[:-1] - start
        cubics[3, 1:-1] = gaps * slopes[1:] - start - 2 * bend
        cubics[2, 1:-1] = bend - cubics[3, 1:-1]
        return cubics

    @lazy
    def _pieces(self) -> tuple[Floats, Floats]:
        """Where each one's variable is 0, and its unit. The outer two are straight lines."""
        ones, gaps = np.ones_like(self._knots[:1]), np.diff(self._knots, axis=0)
        return np.vstack([self._knots[:1], self._knots]), np.vstack(
            [ones, np.maximum(gaps, 1e-11), ones]
        )

    def _piece_at(self, at: Floats) -> Ints:
        """(points, sets)."""
        return (self._sets.step_at(self._sets.t, at.T) - (len(self.t) + 1) * self._sets.row).T

    def _gathered(self, values: Floats, rows: Ints) -> Floats:
        """Each set's own rows of (..., rows, models, sets)."""
        models, sets = values.shape[-2:]
        flat = rows[:, None] * (models * sets) + np.arange(models * sets).reshape(models, sets)
        return values.reshape(*values.shape[:-3], -1).take(flat, axis=-1)

    def _unsorted(self, values: Floats) -> Floats:
        return self._gathered(values, self._sets.ranks()).swapaxes(0, 1)

    def predict(self, y: Floats, at: Floats) -> Floats:
        piece = self._piece_at(at)
        start, unit = (np.take_along_axis(values, piece, axis=0) for values in self._pieces)
        cubics = self._gathered(self._cubics(y), piece)
        return _horner(cubics, ((at - start) / unit)[:, None]).swapaxes(0, 1)

    def fitted(self, y: Floats) -> Floats:
        return self._unsorted(self._solved(y)[0])

    def distance(self, y: Floats, truth: Truth) -> Floats:
        edges = np.pad(self._knots.clip(-1, 1), ((1, 1), (0, 0)), constant_values=(-1, 1))
        rule, cubics, (start, unit) = (
            truth.cells.rule(truth, edges, 3),
            self._cubics(y),
            self._pieces,
        )
        total = np.zeros(cubics.shape[2:]) + rule.floor
        for nodes, weights, target in zip(*rule[:3], strict=True):
            gaps = _horner(cubics, ((nodes - start) / unit)[:, None])
            gaps -= target[:, None]
            total += np.einsum("ps,pms->ms", weights, np.square(gaps, out=gaps))
        return total

    def leverage(self) -> Floats:
        return self._unsorted(self._variances)

    def df(self) -> Floats:
        return self._variances.sum(axis=0)

    @property
    def _variances(self) -> Floats:
        """They are the leverages. Any y gives the same ones, so the last solution serves."""
        return self._solved(self.t if self._y is None else self._y)[2]

    def gain(self, at: Floats) -> Floats:
        """‖s‖² is how fast the posterior variance falls as all the points gain weight.

        An imaginary nudge of that weight gives the derivative to full precision.
        """
        left, right = self._sweep(np.zeros_like(self.t), 1 + NUDGE)
        if at is self.t:
            return self._unsorted(left.meet(right)[2].imag / -NUDGE.imag)
        piece, sides = self._piece_at(at), []
        for side, point in ((left, piece - 1), (right.with_point(np.zeros(()), 1 + NUDGE), piece)):
            row = point.clip(0, len(self.t) - 1)
            near = Evidence(*(self._gathered(part, row) * (row == point)[:, None] for part in side))
            gaps = np.abs(at - np.take_along_axis(self._knots, row, axis=0))
            sides.append(near.carried(gaps[:, None], self._penalties))
        return (Evidence.meet(*sides)[2].imag / -NUDGE.imag).swapaxes(0, 1)


def _horner(cubics: Floats, place: Floats) -> Floats:
    values = cubics[3] * place
    for power in (2, 1):
        values += cubics[power]
        values *= place
    values += cubics[0]
    return values
