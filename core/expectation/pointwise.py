"""The true bias² and variance of the prediction at given x."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import ROUNDING, Bools, Floats
from ..budget import Budget
from ..learners import Learner
from ..sampling.importance import Batch
from ..sampling.weighted import Mean
from ..settings import Settings
from ..settings.problem import Problem
from ..tables import model_table
from .overall import expect
from .pooling import Means, first_batch, pooled, tolerance
from .trials import run_trials, trials_key, variance_from_noise

if TYPE_CHECKING:
    import pandas as pd

USUAL_POINTS = 40  # a batch is sized for so many, because no value may depend on the other points


class Pointwise(NamedTuple):
    """Each is (models, points)."""

    bias2: Floats
    variance: Floats
    bias2_se: Floats
    variance_se: Floats
    bias: Floats  # the mean fit, less f


def expected_at(settings: Settings, x0: float) -> "pd.DataFrame":
    """One row a model: the bias² and variance of its prediction at x0; inf where infinite."""
    low, high = settings.span
    if not (isinstance(x0, int | float | np.number) and low <= x0 <= high):
        raise ValueError(f"x0 must be a number from {low:g} to {high:g}; got {x0!r}.")
    true = pointwise(settings.problem, settings.span.to_unit([x0]))
    columns = {name: values[:, 0] for name, values in true._asdict().items() if name != "bias"}
    return model_table(settings.family, df=expect(settings.problem).df, **columns)


@np.errstate(over="ignore", invalid="ignore")  # the wildest fits are beyond floats
def pointwise(problem: Problem, at: Floats, budget: Budget | None = None) -> Pointwise:
    budget, at, infinite = budget or Budget(), at.clip(-1, 1), problem.infinite[:, None]
    from_noise = variance_from_noise(problem, at, budget)

    def means_of(family: Learner, batch: Batch) -> Means:
        trials = run_trials(problem._replace(family=family), batch, at[:, None], with_errors=False)
        bias = trials.weights.mean(trials.deviation)
        spread = trials.weights.mean(trials.scatter(bias.value))
        return {"bias": bias, "spread": spread._replace(value=spread.value + bias.variance)}

    # One x sees far less of each fit than the whole range does, so it settles more slowly.
    sought = np.minimum(8 * tolerance(problem), 0.05)[:, None]

    def is_precise(means: Means, batches: int) -> Bools:
        bias2, spread = _squared(means["bias"]), means["spread"]
        total = bias2.value + spread.value + from_noise.value
        return infinite | (np.maximum(bias2.se, spread.se) <= sought * total)

    key = "pointwise", trials_key(problem), hash(at.tobytes())
    first = first_batch(problem, USUAL_POINTS)
    means = pooled(budget, key, problem.family, first, means_of, is_precise, problem.sigma2)
    bias2, spread = _squared(means["bias"]), means["spread"]
    is_real = bias2.value + bias2.se > ROUNDING * problem.truth.variance
    return Pointwise(
        bias2.value * is_real,
        np.where(infinite, np.inf, np.maximum(0, spread.value) + from_noise.value),
        bias2.se * is_real,
        np.where(infinite, 0, np.sqrt(spread.variance + from_noise.variance)),
        means["bias"].value,
    )


def _squared(mean: Mean) -> Mean:
    """Less the estimate's own variance, by which its square is too large."""
    value = np.maximum(0, np.square(mean.value) - mean.variance)
    return Mean(value, mean.variance * (4 * value + 2 * mean.variance))
