"""The true expected errors, which depend on neither the seed nor B.

Given the x, a fit is linear in y, so the noise integrates out:

    E[test | x] = σ² + σ²·E‖s(X)‖² + the error of the fit to noiseless f

The x are then averaged over, in batches, until each model's value is precise enough.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Floats, blocks
from ..learners import Family
from ..memo import memo
from ..sampling.importance import Estimate, fixed_grid
from ..settings import Settings
from ..settings.problem import FEWEST_DRAWS, Problem
from ..tables import model_table

if TYPE_CHECKING:
    import pandas as pd

SECONDS = 1.5  # of estimated work, never of the clock, so that results are repeatable
BATCH_SECONDS = 0.15
RULE_SECONDS = 4e-9  # for one model at one quadrature node


@dataclass(frozen=True, eq=False)
class Expectation:
    """One value a model. noise + bias2 + variance = test."""

    train: Floats
    in_sample: Floats
    test: Floats
    noise: Floats
    bias2: Floats
    variance: Floats
    test_se: Floats  # the numerical uncertainty of `test` and `variance`: one standard error
    bias2_se: Floats  # a cautious one for `bias2`
    df: Floats
    is_rough: bool  # cut short by a smaller allowance than the usual one


class _Noiseless(NamedTuple):
    """Means over one batch of designs, for the fit to f alone."""

    misfit: Floats  # at the training points
    distance: Floats  # at a fresh X
    distance_variance: Floats
    scatter: Floats  # what the designs' own randomness adds to the squared deviation
    df: Floats
    spread_df: Floats  # tr SSᵀ
    deviation: Floats  # of the mean fit from the quadrature's target, (models, nodes, 1)


def expected_errors(settings: Settings) -> "pd.DataFrame":
    """One row a model: the expected errors and the test error's parts; inf where infinite."""
    columns = dict(vars(expect(Problem.of(settings))))
    del columns["is_rough"]
    return model_table(settings.family, df=columns.pop("df"), **columns)


def expect(problem: Problem, seconds: float = SECONDS, draws: int | None = None) -> Expectation:
    family, n, is_grid, truth, sigma2 = problem
    rule = family.quadrature(truth)
    each = 2 * family.seconds_per_set(n, truth) + RULE_SECONDS * len(family) * len(rule.nodes)
    draws = draws or min(problem.usual_draws, max(1024, 2 ** int(np.log2(BATCH_SECONDS / each))))
    if is_rough := not is_grid and each * draws > seconds:
        draws = FEWEST_DRAWS
    most = 1 if is_grid or is_rough else int(seconds / (each * draws))
    infinite, tolerance = problem.infinite, _tolerance(family, n)

    # Each model stops at its own count of batches, so its value ignores the other models.
    count = np.zeros(len(family))
    sums: list[Floats] = [np.zeros(())] * (len(_Noiseless._fields) + 2)
    unsettled = np.ones(len(family), dtype=bool)
    for batch in range(most):
        gain = _gain(family, n, is_grid, draws, batch) if sigma2 else Estimate(0 * count, 0 * count)
        parts = (*gain, *_noiseless(problem, draws, batch))
        sums = [old + np.where(unsettled, new.T, 0) for old, new in zip(sums, parts, strict=True)]
        count += unsettled
        mean_gain, gain_variance, *rest = (total / count for total in sums)
        means = _Noiseless(*rest)
        test = sigma2 * (1 + mean_gain) + means.distance
        se = np.sqrt((sigma2**2 * gain_variance + means.distance_variance) / count)
        unsettled &= ~infinite & (se > tolerance * test)
        if not unsettled.any():
            break

    bias2, scatter = means.distance, means.scatter / count
    if not is_grid:
        squared = rule.mean_square(means.deviation.T)[:, 0] - scatter
        bias2 = np.minimum(bias2, np.maximum(squared, rule.floor))
    test[infinite], se[infinite] = np.inf, 0
    train = means.misfit + sigma2 * np.maximum(0, n - 2 * means.df + means.spread_df) / n
    return Expectation(
        train=train,
        in_sample=means.misfit + sigma2 * (1 + means.spread_df / n),
        test=test,
        noise=np.full(len(family), sigma2),
        bias2=bias2,
        variance=np.where(infinite, np.inf, sigma2 * mean_gain + (means.distance - bias2)),
        test_se=se,
        bias2_se=np.sqrt(2 * scatter) * np.sqrt(scatter + 2 * np.maximum(0, bias2 - rule.floor)),
        df=means.df,
        is_rough=seconds < SECONDS and (is_rough or bool(unsettled.any())),
    )


def _tolerance(family: Family, n: int) -> Floats:
    """Relative standard errors: under a third of the 0.5% and 10% that are promised."""
    degrees = np.array([family.curve_degree(model) or 0 for model in range(len(family))])
    return np.select([n > 8 * degrees, n > 3 * degrees], [0.0015, 0.025], 0.1)


@memo(megabytes=8)
def _gain(family: Family, n: int, is_grid: bool, draws: int, batch: int) -> Estimate:
    return family.gain_over(fixed_grid(n)) if is_grid else family.expected_gain(n, draws, batch)


@memo(megabytes=16, key=lambda problem, *batch: (problem.noiseless_key, batch))
def _noiseless(problem: Problem, draws: int, batch: int) -> _Noiseless:
    family, truth = problem.family, problem.truth
    designs, rule = problem.designs(draws, batch), family.quadrature(truth)
    per_set = np.empty((4, len(family), len(designs.weights)))
    deviation = truth.shape(rule.nodes) - rule.target
    for part in blocks(len(designs.weights), max(problem.n, len(rule.nodes)) * len(family)):
        smoother = family.fit(designs.t[:, part])
        per_set[:, :, part] = *smoother.errors(truth, None)[1:], *smoother.traces()
        deviation = deviation + smoother.bias(truth, rule.nodes) @ designs.weights[part, None]
    distance = designs.estimate(per_set[1])
    misfit, df, spread_df = np.maximum(0, per_set[[0, 2, 3]] @ designs.weights)
    # The weights add up to 1 only to rounding, which must not show in a count of parameters.
    df, spread_df = df.round(10), spread_df.round(10)
    spread = per_set[1] - rule.mean_square(deviation)
    scatter = np.maximum(0, spread @ designs.weights**2) * (not problem.is_grid)
    mean_distance = np.maximum(0, distance.mean)
    return _Noiseless(misfit, mean_distance, distance.variance, scatter, df, spread_df, deviation)
