"""Fit and assess real data, whose truth is unknown."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..budget import Budget
from ..cores import budget_for
from ..experiment.fitted import Fitted
from ..experiment.points import checked_points
from ..learners import LEARNERS
from ..sampling.streams import Stream, generator
from ..settings import Settings
from ..tables import model_table
from ..truth.span import Span
from .assessment import Assessment
from .catalogue import ESTIMATORS, Plan, why_undefined
from .resampling import Resampler

if TYPE_CHECKING:
    import pandas as pd

FROM_DATA_ALONE = [name for name in ESTIMATORS if name != "test_set"]


def fit_observed(x: ArrayLike, y: ArrayLike, settings: Settings, max_degree: int) -> Fitted:
    """Of the settings, only the learner's own matter."""
    xs, ys = checked_points(x, y)
    LEARNERS[settings.learner].require_capacity(len(xs))
    # Sorted, so that the rows' order changes nothing. Equal x are shuffled, or nearest neighbours
    # would break those ties by y.
    order = generator(0, Stream.ROWS).permutation(np.lexsort((ys, xs)))
    order = order[xs[order].argsort(kind="stable")]
    span = Span(float(xs.min()), float(xs.max()))
    if span.half_width == 0:
        raise ValueError(f"x must hold at least 2 distinct values; all are {span.low:g}.")
    family = (
        settings.offered(len(xs), max_degree).within(len(xs)).labelled(span.to_unit(xs)[:, None])
    )
    return Fitted.to_points(family, span, xs[order], ys[order])


def assess(fit: Fitted, plan: Plan, seed: int, budget: Budget | None = None) -> Assessment:
    """Nothing of the data is remembered."""
    return Assessment(Resampler(fit.fits, seed, budget or budget_for(fit.family), key=None), plan)


def recommended(assessment: Assessment) -> int:
    """The simplest model within one standard error of the best K-fold error."""
    return int(assessment.pick("one_se")[0])


def estimate_errors(
    x: ArrayLike,
    y: ArrayLike,
    max_degree: int = 5,
    *,
    learner: str = "polynomial",
    folds: int = 10,
    holdout: float = 0.3,
    seed: int = 0,
    include: Sequence[float] = (),
) -> "pd.DataFrame":
    """One row a model: the training error and each estimate of test error, from the data alone.

    An estimate that is not defined is NaN, and `note` says why.
    """
    settings = Settings(learner=learner, max_degree=max_degree, seed=seed, include=tuple(include))
    fit = fit_observed(x, y, settings, settings.max_degree)
    settings.require_points(len(np.unique(fit.fits.t)))
    return estimates_table(assess(fit, Plan(folds=folds, holdout=holdout), settings.seed))


def estimates_table(assessment: Assessment) -> "pd.DataFrame":
    family = assessment.family
    estimates = {name: assessment.estimate(name)[:, 0] for name in FROM_DATA_ALONE}
    estimates["one_se"] = assessment.kfold_se[:, 0]
    notes = [
        "; ".join(
            f"{name} not defined: {why_undefined(name, family, assessment.n)}"
            for name, values in estimates.items()
            if np.isnan(values[model]) and name != "one_se"
        )
        for model in range(len(family))
    ]
    return model_table(
        family,
        df=assessment.df[:, 0],
        train=assessment.estimate("train")[:, 0],
        **{"kfold_se" if name == "one_se" else name: values for name, values in estimates.items()},
        recommended=np.arange(len(family)) == recommended(assessment),
        note=notes,
    )
