"""Array conventions.

Sets run along the last axis, so that one numpy call serves a whole block of them:
points are (n, sets), predictions (models, points, sets) and errors (models, sets).
Positions named `t` or `at` are x mapped onto [-1, 1].
"""

import math

import numpy as np
from numpy.typing import NDArray

from .memo import memo

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

BLOCK_VALUES = 600_000  # keeps a block's working arrays in the processor's cache
ROUNDING = 1e-24  # of y's mean square: an error below it is an exact fit


@memo()
def keep_blocks_mapped() -> None:
    """glibc returns freed memory to the system until it has seen one large array freed.

    Every block would then fault its pages in again, which costs a quarter more time.
    """
    np.empty(2 * BLOCK_VALUES)


def blocks(count: int, values_each: float) -> list[slice]:
    """Split `count` items into even slices of about BLOCK_VALUES values."""
    pieces = min(count, math.ceil(count * values_each / BLOCK_VALUES))
    return [slice(count * i // pieces, count * (i + 1) // pieces) for i in range(pieces)]


def dot(a: Floats, b: Floats) -> Floats:
    """Inner products over points: (..., points, sets) to (..., sets)."""
    products: Floats = np.einsum("...ns,...ns->...s", a, b)
    return products


def mean_square(values: Floats) -> Floats:
    return dot(values, values) / values.shape[-2]


def without_rounding(errors: Floats, y: Floats) -> Floats:
    """Errors of fits to y, with 0 for those that only rounding keeps from it."""
    return np.where(errors < ROUNDING * mean_square(y), 0, errors)


def accumulate(terms: Floats) -> Floats:
    """Running sums down the first axis, in place. Several times faster than `cumsum` there."""
    for k in range(1, len(terms)):
        terms[k] += terms[k - 1]
    return terms


def later_sums(terms: Floats) -> Floats:
    """Row k holds the sum of the rows after k, added from the end so that nothing cancels."""
    sums = np.empty_like(terms)
    sums[-1] = 0
    for k in range(len(terms) - 2, -1, -1):
        np.add(sums[k + 1], terms[k + 1], out=sums[k])
    return sums
