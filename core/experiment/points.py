"""Check points that a caller supplies."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..truth import LARGEST_VALUE


def checked_points(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    xs, ys = checked_column("x", x), checked_column("y", y)
    if len(xs) != len(ys):
        raise ValueError(f"x and y must be equally long; got {len(xs)} and {len(ys)} values.")
    if len(xs) < 2:
        raise ValueError(f"x and y must hold at least 2 points; got {len(xs)}.")
    return xs, ys


def checked_column(name: str, values: ArrayLike) -> Floats:
    try:
        column = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers: {error}.") from None
    if column.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional; got shape {column.shape}.")
    if (bad := ~(np.abs(column) <= LARGEST_VALUE)).any():
        raise ValueError(
            f"{name} must hold finite numbers within ±{LARGEST_VALUE:g}; got {column[bad][0]}."
        )
    return column
