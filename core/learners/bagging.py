"""Bagging: the mean of trees that are grown on bootstrap resamples."""

from typing import Any, Self

import numpy as np

from ..arrays import Floats, Ints, blocks
from ..sampling.streams import Stream, generator
from ..truth import Truth
from .contract import Fits, Learner
from .steps import StepFits, Steps
from .tree import GrownTrees, Trees

TREES = 20
SCRAMBLE = 10_007 * 2**0.5
DISTINCT_SHARE = 0.7  # a resample seldom holds more of the points, so more leaves add nothing


class Bagging(Trees):
    title = "Bagged trees"
    averages = Trees
    most_points = 10_000

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        most = max(2, DISTINCT_SHARE * n)
        return cls(tuple(leaves for leaves in super().offered(n).values if leaves <= most))

    def fitted_numbers(self, value: float) -> None:
        return None

    def effort(self, n: int, truth: Truth) -> float:
        return 8 + 12 * min(1, 50 / n)  # larger blocks repay the loop over more leaves

    def fit(self, t: Floats, y: Floats) -> Fits:
        return BaggedTrees(self, t, y)


class BaggedTrees(StepFits):
    """Every set is resampled by the same places, once its points are shuffled."""

    def __init__(self, family: Learner, t: Floats, y: Floats) -> None:
        super().__init__(family, t, y)
        n, sets = t.shape
        order = shuffled(t, y)
        t, y = (np.take_along_axis(values, order, axis=0) for values in (t, y))
        drawn = generator(n, Stream.BAGS).integers(n, size=(n, TREES))
        forests = [
            GrownTrees(family, *(v[drawn[:, part]].mT.reshape(n, -1) for v in (t, y))).steps
            for part in blocks(TREES, 5 * t.size)
        ]
        self.steps = [_mean(trees, sets) for trees in zip(*forests, strict=True)]


def shuffled(t: Floats, y: Floats) -> Ints:
    """An order that the points' own later digits decide, so that a fit depends on them alone.

    It comes from x, and so holds still as the noise changes. On a grid only y tells sets apart.
    """
    is_even = np.abs(np.diff(np.sort(t, axis=0), 2, axis=0)).max(axis=0, initial=0) < 1e-9
    scores = (y - y.mean(axis=0)) / np.maximum(y.std(axis=0), 1e-300)
    return ((SCRAMBLE * (t + np.pi + np.e * scores * is_even)) % 1).argsort(axis=0, kind="stable")


def _mean(trees: tuple[Steps, ...], sets: int) -> Steps:
    """It jumps wherever one of the trees does."""
    edges = np.hstack([tree.edges.reshape(sets, -1) for tree in trees])
    jumps = np.hstack([np.diff(tree.heights).reshape(sets, -1) for tree in trees])
    first = np.hstack([tree.heights[:, 0].reshape(sets, -1) for tree in trees]).sum(axis=1)
    order = edges.argsort(axis=1) + edges.shape[1] * np.arange(sets)[:, None]
    return Steps(edges.take(order), np.column_stack([first, jumps.take(order)]).cumsum(1) / TREES)
