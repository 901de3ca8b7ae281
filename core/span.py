"""The range of x, and its map onto [-1, 1], where all fitting is done."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats


class Span(NamedTuple):
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def to_unit(self, x: ArrayLike) -> Floats:
        return (np.asarray(x, dtype=float) - self.low) / self.half_width - 1

    def to_x(self, t: ArrayLike) -> Floats:
        # Rounding must not step past the end, where f may not be defined.
        x = self.low + (np.asarray(t, dtype=float) + 1) * self.half_width
        return np.where(np.less_equal(t, 1), np.minimum(x, self.high), x)
