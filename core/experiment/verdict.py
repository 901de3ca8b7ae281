"""Which model is best, and how the others fall short."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints

TIE = 1e-9


class Verdict(NamedTuple):
    best: int
    underfit: list[int]  # stiffer, and worse
    tied: list[int]  # more flexible, and as good
    overfit: list[int]  # more flexible, and worse


def best_model(errors: Floats, margin: Floats | float = 0) -> Ints:
    """The stiffest model within `margin` of the lowest error, or -1 if none is defined.

    Models run along the first axis.
    """
    lowest = np.fmin.reduce(errors, axis=0)
    good = errors <= lowest * (1 + TIE) + margin
    return np.where(good.any(axis=0), good.argmax(axis=0), -1)


def judge(test: Floats) -> Verdict:
    best = int(best_model(test))
    later = range(best + 1, len(test))
    tied = [model for model in later if test[model] <= test[best] * (1 + TIE)]
    return Verdict(best, list(range(best)), tied, [model for model in later if model not in tied])
