"""What true values depend on: the settings, less the seed and B."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ..arrays import Bools
from ..learners import Learner
from ..truth import Truth

NOISE_SMOOTHNESS = -0.5  # as rough as a jump, and present wherever the points happen to cluster


class Problem(NamedTuple):
    family: Learner
    n: int
    is_grid: bool
    truth: Truth  # f, measured from `origin`
    sigma2: float
    origin: float  # f's level if the learner follows shifts, so that it costs no digits; else 0

    @property
    def infinite(self) -> Bools:
        """For each model, whether its expected test error is infinite."""
        if self.is_grid:
            return np.zeros(len(self.family), dtype=bool)
        smoothness = NOISE_SMOOTHNESS if self.sigma2 > 0 else self.truth.smoothness
        return self.family.unbounded(self.n, smoothness)

    @property
    def effort(self) -> float:
        return self.family.effort(self.n, self.truth)

    @property
    def values_per_set(self) -> float:
        """How many numbers fitting one set works on, which decides the size of a block."""
        return self.n * max(len(self.family) * self.effort, self.truth.terms)

    @property
    def key(self) -> Hashable:
        """Stands for it in a cache, without keeping the truth's tables alive."""
        return self.family, self.n, self.is_grid, self.truth.token, self.sigma2

    def at_size(self, n: int, family: Learner | None = None) -> "Problem":
        """With n points, and those of the models that n points can fit."""
        return self._replace(n=n, family=(family or self.family).within(n))
