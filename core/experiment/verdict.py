"""Which model is best, and how the others fall short. A gap must beat its uncertainty."""

from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..expectation.overall import Expectation

TIE = 1e-9
CLEAR = 3  # standard errors; more than the usual 2, because many pairs are compared


class Verdict(NamedTuple):
    best: int  # the lowest as computed; it is the winner only if none is `close`
    close: list[int]  # too close to it to call
    tied: list[int]  # more flexible, and exactly as good
    underfit: list[int]  # worse, even on the training points
    overfit: list[int]  # worse, though at least as close to the training points
    is_void: bool = False  # every model's test error is infinite, so none is best

    @property
    def winner(self) -> int | None:
        return None if self.close or self.is_void else self.best

    @property
    def contenders(self) -> list[int]:
        return [] if self.is_void else sorted([self.best, *self.close])


def best_model(errors: Floats, margin: Floats | float = 0) -> Ints:
    """The simplest model within `margin` of the lowest error, or -1 if none is defined.

    Models run along the first axis.
    """
    lowest = np.fmin.reduce(errors, axis=0)
    good = errors <= lowest * (1 + TIE) + margin
    return np.where(good.any(axis=0), good.argmax(axis=0), -1)


def at_least(value: Floats | float, se: Floats | float) -> Floats:
    """A safe lower bound for the mean of something positive, however heavy its tail.

    By Markov's inequality, an unbiased estimate is seldom over ten times the truth.
    """
    return np.fmax(value - CLEAR * np.asarray(se), np.divide(value, 10))


def clearly_above(values: Floats, covariance: Floats, lowest: int) -> Bools:
    """Which of these estimates exceed one of them by more than their difference's uncertainty."""
    variances = covariance.diagonal()
    with np.errstate(invalid="ignore"):
        paired = np.sqrt(np.maximum(0, variances + variances[lowest] - 2 * covariance[lowest]))
        is_apart = values > values[lowest] * (1 + TIE) + CLEAR * paired
    ceiling = values[lowest] * (1 + TIE) + CLEAR * np.sqrt(variances[lowest])
    return is_apart | (at_least(values, np.sqrt(variances)) > ceiling)


def judge(true: Expectation, among: list[int] | None = None) -> Verdict:
    """By true test error; `among` leaves the other models out."""
    models = np.arange(len(true.test)) if among is None else np.array(among)
    best = int(models[best_model(true.test[models])])
    if np.isinf(true.test[best]):
        return Verdict(best, [], [], [], [], is_void=True)
    is_worse = clearly_above(true.test, true.test_covariance, best)
    # Nor is one worse that seems better than another which is too close to call.
    is_worse &= true.test > true.test[models][~is_worse[models]].max()
    is_tied = true.test <= true.test[best] * (1 + TIE)
    is_looser = true.train > true.train[best] * (1 + TIE)
    kinds = ~is_worse & ~is_tied, is_tied, is_worse & is_looser, is_worse & ~is_looser
    close, tied, under, over = ([int(m) for m in models if k[m] and m != best] for k in kinds)
    return Verdict(best, close, tied, under, over)


def larger_fault(true: Expectation, model: int) -> Literal["bias2", "variance"] | None:
    """None where the two are too close to call."""
    bias2, variance = true.bias2[model], true.variance[model]
    if bias2 - CLEAR * true.bias2_se[model] > variance + CLEAR * true.variance_se[model]:
        return "bias2"
    if at_least(variance, true.variance_se[model]) > bias2 + CLEAR * true.bias2_se[model]:
        return "variance"
    return None
