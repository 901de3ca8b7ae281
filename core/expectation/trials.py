"""Fit one batch of weighted training sets, by either of two routes.

Any learner is fitted to noisy y. For a linear one the noise integrates out, so it is fitted to f
alone, and the noise adds σ²·E‖s‖² to the variance afterwards.
"""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, blocks, mean_square
from ..budget import Budget
from ..learners import LinearLearner
from ..sampling.importance import Batch, weighted_sets
from ..sampling.streams import Stream
from ..sampling.weighted import Mean, Weights
from ..settings.problem import Problem
from ..truth import FLAT
from .pooling import Means, first_batch, pooled, tolerance

FAINT_NOISE = 1e-6  # of f's variance: below it, too few fits change with the noise to show df
Columns = dict[str, Floats]  # the last axis runs over the draws


class Trials(NamedTuple):
    weights: Weights
    deviation: Floats  # of the fit from f: (models, points, draws)
    jitter: Floats | float  # the variance within a draw, where that is a pair of fits
    errors: Columns  # (models, draws)

    def scatter(self, mean: Floats) -> Floats:
        """Each draw's squared distance from the mean deviation."""
        return np.square(self.deviation - mean[..., None]) + self.jitter


def run_trials(problem: Problem, batch: Batch, at: Floats, with_errors: bool) -> Trials:
    family = problem.family
    is_linear = isinstance(family, LinearLearner)
    t, weights, noise = weighted_sets(
        problem.n,
        batch,
        is_grid=problem.is_grid,
        is_stretched=family.extrapolates,
        is_noisy=not is_linear and problem.sigma2 > 0,
    )
    values_each = problem.values_per_set * max(1, len(at) / problem.n)
    parts = [
        _without_noise(problem, t[:, part], at, with_errors)
        if is_linear
        else _with_noise(
            problem, t[:, part], noise if noise is None else noise[:, part], at, with_errors
        )
        for part in blocks(t.shape[1], values_each)
    ]
    columns = {name: np.concatenate([part[name] for part in parts], axis=-1) for name in parts[0]}
    return Trials(weights, columns.pop("deviation"), columns.pop("jitter", 0.0), columns)


def trials_key(problem: Problem) -> Hashable:
    return (
        problem._replace(sigma2=0) if isinstance(problem.family, LinearLearner) else problem
    ).key


def _without_noise(problem: Problem, t: Floats, at: Floats, with_errors: bool) -> Columns:
    assert isinstance(problem.family, LinearLearner)
    smoother = problem.family.smoother(t)
    columns = {"deviation": smoother.bias(problem.truth, at)}
    if with_errors:
        _, misfit, distance = smoother.errors(problem.truth, None)
        df, spread_df = smoother.df(), smoother.spread_df()
        columns |= {"train": misfit, "in_sample": misfit, "test": distance, "df": df}
        columns |= {"spread_df": spread_df, "residual_df": len(t) - 2 * df + spread_df}
    return columns


def _with_noise(
    problem: Problem, t: Floats, unit_noise: Floats | None, at: Floats, with_errors: bool
) -> Columns:
    """A draw is a pair of fits with opposite noise, which cancels all that is odd in it."""
    truth, sigma2, draws = problem.truth, problem.sigma2, t.shape[1]
    signal = y = truth(t)
    if unit_noise is not None:
        t, signal = np.tile(t, 2), np.tile(signal, 2)
        y = signal + np.sqrt(sigma2) * np.hstack([unit_noise, -unit_noise])
    fits = problem.family.fit(t, y)

    def paired(values: Floats) -> Floats:
        return (values[..., :draws] + values[..., -draws:]) / 2

    curves = fits.predict(at)
    jitter = np.square(curves[..., :draws] - curves[..., -draws:]) / 4
    columns = {"deviation": paired(curves) - truth(at), "jitter": jitter}
    if with_errors:
        train, in_sample, test = fits.errors(truth, signal)
        # Σ(ŷ - f)·noise/σ², whose mean is Σ cov(ŷ, y)/σ².
        shows_df = sigma2 > max(FAINT_NOISE * truth.variance, 1e-200)
        df = (in_sample - train + mean_square(y - signal)) * len(t) / 2
        df *= 1 / sigma2 if shows_df else np.nan
        errors = {"train": train, "in_sample": in_sample, "test": test, "df": df}
        columns |= {name: paired(values) for name, values in errors.items()}
    return columns


def variance_from_noise(problem: Problem, at: Floats | None, budget: Budget) -> Mean:
    """What the trials leave out: σ²·E‖s‖² for a linear learner, and otherwise nothing."""
    family, n, is_grid, _, sigma2, _ = problem
    shape = (len(family),) if at is None else (len(family), len(at))
    if not (isinstance(family, LinearLearner) and sigma2):
        return Mean.exact(np.zeros(shape), paired=at is None)
    # At one x it is read beside bias², not as part of an error that holds σ² too.
    sought, base = (tolerance(problem), 1) if at is None else (2 * tolerance(problem)[:, None], 0)

    def is_precise(means: Means, batches: int) -> Bools:
        is_infinite = problem.infinite if at is None else problem.infinite[:, None]
        return is_infinite | (means["gain"].se <= sought * (base + means["gain"].value))

    gain = pooled(
        budget,
        ("gain", family, n, is_grid, None if at is None else hash(at.tobytes())),
        family,
        first_batch(problem._replace(truth=FLAT), stream=Stream.NOISE_GAIN),
        lambda fewer, batch: {"gain": fewer.mean_gain(n, is_grid, batch, at)},
        is_precise,
    )["gain"]
    covariance = None if gain.covariance is None else sigma2**2 * gain.covariance
    return Mean(sigma2 * np.maximum(0, gain.value), sigma2**2 * gain.variance, covariance)
