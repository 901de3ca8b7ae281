"""The range of x, and its map onto [-1, 1], where all fitting is done."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats


class Span(NamedTuple):
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def resolution(self) -> float:
        """The smallest step in t that changes x."""
        return max(math.ulp(max(abs(self.low), abs(self.high))) / self.half_width, 2e-16)

    def to_unit(self, x: ArrayLike) -> Floats:
        return (np.asarray(x, dtype=float) - self.low) / self.half_width - 1

    def to_x(self, t: ArrayLike) -> Floats:
        x = self.low + (np.asarray(t, dtype=float) + 1) * self.half_width
        # A grid point meant for x = 3 must not fall on the wrong side of a jump there.
        neat = np.round(x, 4 - math.floor(math.log10(self.half_width)))
        x = np.where(np.abs(x - neat) <= 4 * self.resolution * self.half_width, neat, x)
        # Nor may rounding step past an end, where f may not be defined.
        return np.where(np.less_equal(np.abs(t), 1), np.clip(x, *self), x)
