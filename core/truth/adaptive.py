"""Integrate a different function for each set, halving pieces until four digits hold."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import legendre

from ..arrays import Floats, Ints

# Lobatto's rule, whose outer nodes see a spike at an edge. They lie just inside, clear of a jump.
NODES = np.array([-1 + 1e-7, -((3 / 7) ** 0.5), 0, (3 / 7) ** 0.5, 1 - 1e-7])
WEIGHTS = np.array([9, 49, 64, 49, 9]) / 180
TO_TOP_TERMS = np.linalg.inv(legendre.legvander(NODES, 4))[3:].T
TOLERANCE = 1e-4  # of a set's whole integral, for one piece's roughness
MOST_HALVINGS = 30


def mean_square_between(edges: Floats, g: Callable[[Floats, Ints], Floats]) -> Floats:
    """The mean of g² on [-1, 1], which `edges`, (sets, pieces + 1), cut where g has corners.

    g is given positions, (pieces, nodes), and the set that each piece belongs to.
    """
    sets = len(edges)
    owners, piece = np.nonzero(np.diff(edges) > 1e-10)
    low, half = edges[owners, piece], np.diff(edges)[owners, piece] / 2
    total = np.zeros(sets)
    for halvings in range(MOST_HALVINGS + 1):
        values = g(low[:, None] + np.outer(half, NODES + 1), owners)
        squares = np.square(values) @ WEIGHTS
        roughness = half * np.sqrt(squares) * (np.abs(values @ TO_TOP_TERMS) @ [0.3, 1])
        # By the middle nodes, or one narrow spike at an edge would excuse every other piece.
        whole = total + np.bincount(owners, half * np.square(values[:, 2]), sets)
        is_rough = (roughness > TOLERANCE * whole[owners] + 1e-26) & (halvings < MOST_HALVINGS)
        total += np.bincount(owners, half * squares * ~is_rough, sets)
        if not is_rough.any():
            break
        owners, low, half = owners[is_rough].repeat(2), low[is_rough], half[is_rough]
        low, half = np.column_stack([low, low + half]).ravel(), (half / 2).repeat(2)
    return total
