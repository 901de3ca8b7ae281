"""Shared by the learners whose fits are step functions. Here sets come first: (sets, points)."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..truth import Truth
from .contract import Fits, Learner
from .sorted_sets import SortedSets


class Steps(NamedTuple):
    """One model's fit to each set."""

    edges: Floats  # in order
    heights: Floats  # one more than there are edges


class StepFits(Fits):
    steps: list[Steps]

    def __init__(self, family: Learner, t: Floats, y: Floats) -> None:
        super().__init__(family, t, y)
        self.sets = SortedSets(t)

    def predict(self, at: Floats) -> Floats:
        fits = [heights.take(self.sets.step_at(edges, at.T)) for edges, heights in self.steps]
        return np.array(fits).swapaxes(1, 2)

    def fitted(self) -> Floats:
        sets = self.sets
        fits = [heights.take(sets.step_at(edges, sets.t)) for edges, heights in self.steps]
        return sets.unsort(np.array(fits))

    def distance(self, truth: Truth) -> Floats:
        return np.array([step_distance(*steps, truth) for steps in self.steps])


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
