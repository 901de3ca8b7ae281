"""The errors of one training set, without running the others."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..learners import Errors
from ..sampling.draws import Sets
from ..settings import Settings
from ..settings.problem import Problem
from .points import checked_points

if TYPE_CHECKING:
    import pandas as pd


def errors_of(x: ArrayLike, y: ArrayLike, settings: Settings) -> Errors:
    """The three errors of every model, fitted to the given points and judged against the truth.

    The points take the place of the settings' n, B, seed and design.
    """
    xs, ys = checked_points(x, y)
    settings.family.require_capacity(len(xs))
    problem = settings.problem.at_size(len(xs), settings.offered(len(xs)))
    t = settings.span.to_unit(xs)[:, None]
    settings.require_points(len(np.unique(t)))
    noise = ys[:, None] - problem.origin - problem.truth(t)
    if not np.isfinite(noise).all():
        raise ValueError("x must lie where the formula is finite.")
    return _errors(problem, Sets(t, noise))


def errors_of_set(settings: Settings, index: int) -> Errors:
    return _errors(settings.problem, settings.sampler.one_set(index))


def _errors(problem: Problem, sets: Sets) -> Errors:
    (train, in_sample, test), df = problem.family.measure(problem.truth, sets)
    if np.isnan(undefined := test if df is None else df).any():
        name = problem.family.names[np.isnan(undefined).argmax()]
        advice = " Lower max_degree." * ("max_degree" in problem.family.settings)
        raise ValueError(f"x lie too close together to fit {name}.{advice}")
    return Errors(train[:, 0], in_sample[:, 0] + problem.sigma2, test[:, 0] + problem.sigma2)


def answer_key(
    settings: Settings, seeds: Sequence[int], progress: Callable[[int], object], index: int = 0
) -> "pd.DataFrame":
    """One row a seed and model: the errors of one of that seed's training sets."""
    import pandas as pd

    family, errors = settings.family, []
    for seed in seeds:
        errors.append(errors_of_set(settings.replace(seed=seed), index))
        progress(1)
    models = {family.parameter.column: np.tile(family.values, len(seeds))}
    return pd.DataFrame(
        {"seed": np.repeat(seeds, len(family)), **models}
        | dict(zip(Errors._fields, np.hstack(errors), strict=True))
    )
