"""Bagging: the mean of trees that are grown on bootstrap resamples."""

from typing import Any, Self

import numpy as np

from ..arrays import Floats, blocks
from ..sampling.streams import Stream, generator
from ..truth import Truth
from .contract import Fits, Learner
from .steps import StepFits, Steps
from .tree import GrownTrees, Trees

TREES = 20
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
    """Every set is resampled by the same places, so that a fit depends on its points alone."""

    def __init__(self, family: Learner, t: Floats, y: Floats) -> None:
        super().__init__(family, t, y)
        n, sets = t.shape
        drawn = generator(n, Stream.BAGS).integers(n, size=(n, TREES))
        forests = [
            GrownTrees(family, *(v[drawn[:, part]].mT.reshape(n, -1) for v in (t, y))).steps
            for part in blocks(TREES, 5 * t.size)
        ]
        self.steps = [_mean(trees, sets) for trees in zip(*forests, strict=True)]


def _mean(trees: tuple[Steps, ...], sets: int) -> Steps:
    """It jumps wherever one of the trees does."""
    edges = np.hstack([tree.edges.reshape(sets, -1) for tree in trees])
    jumps = np.hstack([np.diff(tree.heights).reshape(sets, -1) for tree in trees])
    first = np.hstack([tree.heights[:, 0].reshape(sets, -1) for tree in trees]).sum(axis=1)
    order = edges.argsort(axis=1) + edges.shape[1] * np.arange(sets)[:, None]
    return Steps(edges.take(order), np.column_stack([first, jumps.take(order)]).cumsum(1) / TREES)
