"""What expectations depend on: the settings, less the seed and B."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools
from ..learners import Family
from ..sampling.importance import Designs, fixed_grid, random_designs
from ..truth import Truth
from .settings import Settings

NOISE_SMOOTHNESS = -0.5  # as rough as a jump, and present wherever the points happen to cluster
FEWEST_DRAWS = 256


class Problem(NamedTuple):
    family: Family
    n: int
    is_grid: bool
    truth: Truth
    sigma2: float

    @classmethod
    def of(cls, settings: Settings) -> "Problem":
        is_grid = settings.design == "grid"
        return cls(settings.family, settings.n, is_grid, settings.truth, settings.sigma2)

    @property
    def infinite(self) -> Bools:
        """For each model, whether its expected test error is infinite."""
        if self.is_grid:
            return np.zeros(len(self.family), dtype=bool)
        smoothness = NOISE_SMOOTHNESS if self.sigma2 > 0 else self.truth.smoothness
        return self.family.unbounded(self.n, smoothness)

    @property
    def usual_draws(self) -> int:
        """Designs in a batch. Larger sets resemble one another more, so fewer are needed."""
        return max(1024, min(16384, 2 ** int(np.log2(65536 / self.n))))

    @property
    def noiseless_key(self) -> tuple[object, ...]:
        """A cache key for results that do not depend on σ²."""
        return self.family, self.n, self.is_grid, self.truth.token

    def designs(self, draws: int, batch: int = 0) -> Designs:
        return fixed_grid(self.n) if self.is_grid else random_designs(self.n, draws, batch)
