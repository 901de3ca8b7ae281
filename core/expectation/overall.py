"""The true expected errors, which depend on neither the seed nor B."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import ROUNDING, Bools, Floats
from ..budget import Budget
from ..learners import Learner
from ..sampling.importance import Batch
from ..sampling.weighted import Mean
from ..settings import Settings
from ..settings.problem import Problem
from ..tables import model_table
from .pooling import Means, first_batch, pooled, tolerance, usual_tolerance
from .split import cells_for, measure_parts, random_rule, reconcile
from .trials import run_trials, trials_key, variance_from_noise

if TYPE_CHECKING:
    import pandas as pd

IN_SIGHT = 4  # times a constant's test error
CANCELLED = 1e-14  # of the variance: what is left when that is taken from their sum
FAIR_TRY = 8  # batches


@dataclass(frozen=True, eq=False)
class Expectation:
    """One value a model, and one standard error of each. noise + bias2 + variance = test."""

    df: Floats
    train: Floats
    in_sample: Floats
    test: Floats
    noise: Floats
    bias2: Floats
    variance: Floats
    test_se: Floats
    bias2_se: Floats
    variance_se: Floats
    train_se: Floats
    in_sample_se: Floats
    df_se: Floats
    test_covariance: Floats  # between models, which share their training sets

    @property
    def nbytes(self) -> int:
        return 8 * self.test_covariance.nbytes + 3000

    def table(self, family: Learner, n: int | None = None) -> "pd.DataFrame":
        columns = {name: values for name, values in vars(self).items() if values.ndim == 1}
        return model_table(family, df=columns.pop("df"), **{"n": n} if n else {}, **columns)


def expected_errors(settings: Settings) -> "pd.DataFrame":
    """One row a model: the expected errors and the test error's parts; inf where infinite."""
    return expect(settings.problem).table(settings.family)


def expect(problem: Problem, budget: Budget | None = None) -> Expectation:
    budget = budget or Budget()
    return budget.once(("expectation", problem.key), lambda: _expect(problem, budget))


@np.errstate(over="ignore", invalid="ignore")  # the wildest fits are beyond floats
def _expect(problem: Problem, budget: Budget) -> Expectation:
    sigma2, infinite = problem.sigma2, problem.infinite
    exact_rule = problem.family.exact_rule(problem.truth)
    floor = exact_rule.floor if exact_rule else 0.0
    from_noise = variance_from_noise(problem, None, budget)

    def means_of(family: Learner, batch: Batch) -> Means:
        rule = family.exact_rule(problem.truth) or random_rule(problem, batch)
        trials = run_trials(problem._replace(family=family), batch, rule.nodes, with_errors=True)
        means = {k: trials.weights.mean(v, paired=k == "test") for k, v in trials.errors.items()}
        return means | measure_parts(trials, rule, problem.truth(rule.nodes), exact_rule is None)

    def is_precise(means: Means, batches: int) -> Bools:
        test = sigma2 + from_noise.value + means["test"].value
        # A heavy tail excuses a value only once it is off the chart, or has had a fair try.
        is_in_sight = test < IN_SIGHT * (sigma2 + problem.truth.variance)
        strictest = np.where(
            is_in_sight, usual_tolerance(problem) if batches < FAIR_TRY else 0.01, 1
        )
        sought = test * np.minimum(tolerance(problem), strictest)
        bias2, spread = reconcile(means, floor)
        # A small variance is read for itself, so it may need more sets than the sum does.
        for_variance = np.clip(0.015 * (spread.value + from_noise.value), sought / 8, 3 * sought)
        # A tiny sample's errors are so skewed that one batch misjudges their scatter.
        is_trusted = problem.n >= 8 or batches >= 4 or not means["test"].variance.any()
        return infinite | (
            is_trusted
            & (means["test"].se <= sought)
            & (np.maximum(means["in_sample"].se, bias2.se) <= 3 * sought)
            & (spread.se <= for_variance)
        )

    first = first_batch(problem, nodes=0 if exact_rule else 2 * cells_for(problem.n))
    key = "overall", trials_key(problem)
    means = pooled(budget, key, problem.family, first, means_of, is_precise, sigma2)

    bias2, spread = reconcile(means, floor)
    residue = ROUNDING * problem.truth.variance + CANCELLED * spread.value
    is_rounding = bias2.value + bias2.se < residue
    bias2 = Mean(np.where(is_rounding, 0, bias2.value), np.where(is_rounding, 0, bias2.variance))
    train, in_sample = (
        _with_noise(means[error], means.get(share), sigma2 / problem.n)
        for error, share in (("train", "residual_df"), ("in_sample", "spread_df"))
    )
    variance = np.where(infinite, np.inf, spread.value + from_noise.value)
    assert means["test"].covariance is not None and from_noise.covariance is not None
    covariance = np.where(
        np.outer(~infinite, ~infinite), means["test"].covariance + from_noise.covariance, 0
    )
    return Expectation(
        df=means["df"].value.round(9),  # weights add up to 1 only to rounding
        train=train.value,
        in_sample=sigma2 + in_sample.value,
        test=np.where(infinite, np.inf, sigma2 + bias2.value + variance),
        noise=np.full(len(infinite), sigma2),
        bias2=bias2.value,
        variance=variance,
        test_se=np.sqrt(covariance.diagonal()),
        bias2_se=bias2.se,
        variance_se=np.where(infinite, 0, np.sqrt(spread.variance + from_noise.variance)),
        train_se=train.se,
        in_sample_se=in_sample.se,
        df_se=means["df"].se.round(9),
        test_covariance=covariance,
    )


def _with_noise(error: Mean, df: Mean | None, per_df: float) -> Mean:
    """Add the noise that a linear learner's trials left out. Both come from the same sets."""
    if df is not None:
        value = error.value + per_df * np.maximum(0, df.value.round(9))
        error = Mean(value, np.square(error.se + per_df * df.se.round(9)))
    return error._replace(value=np.maximum(0, error.value))
