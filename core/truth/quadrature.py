"""Rules that turn a mean over uniform X into a weighted sum."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial import legendre

from ..arrays import Floats
from ..memo import memo


class Quadrature(NamedTuple):
    """For any fit g that it was made for, E(f - g)² = Σ weights·(target - g(nodes))² + floor."""

    nodes: Floats  # (nodes, 1)
    weights: Floats
    target: Floats  # (nodes, 1)
    floor: float

    def mean_square(self, deviation: Floats) -> Floats:
        return self.weights @ np.square(deviation) + self.floor


@memo()
def gauss(count: int) -> tuple[Floats, Floats]:
    """Gauss–Legendre nodes, (count, 1), and weights that add up to 1."""
    nodes, weights = legendre.leggauss(count)
    return nodes[:, None], weights / 2
