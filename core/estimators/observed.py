"""Fit and assess real data, whose truth is unknown."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..experiment.fitted import Fitted
from ..experiment.points import checked_points
from ..learners import LEARNERS
from ..sampling.streams import Stream, generator
from ..settings import Settings
from ..tables import model_table
from ..truth.span import Span
from .assessment import ESTIMATORS, Assessment, Plan

if TYPE_CHECKING:
    import pandas as pd

FROM_DATA_ALONE = [name for name in ESTIMATORS if name != "test_set"]


def fit_observed(x: ArrayLike, y: ArrayLike, learner: str, max_degree: int) -> Fitted:
    xs, ys = checked_points(x, y)
    # Sorted, so that the rows' order changes nothing. Equal x are shuffled, or nearest neighbours
    # would break those ties by y.
    order = generator(0, Stream.ROWS).permutation(np.lexsort((ys, xs)))
    order = order[xs[order].argsort(kind="stable")]
    span = Span(float(xs.min()), float(xs.max()))
    if span.half_width == 0:
        raise ValueError(f"x must hold at least 2 distinct values; all are {span.low:g}.")
    return Fitted.to_points(
        LEARNERS[learner].sized(len(xs), max_degree), span, xs[order], ys[order]
    )


def assess(fit: Fitted, plan: Plan, seed: int) -> Assessment:
    return Assessment(fit.family, fit.t, fit.y, plan, seed)


def recommended(assessment: Assessment) -> int:
    """The stiffest model within one standard error of the best K-fold error."""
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
) -> "pd.DataFrame":
    """One row a model: the training error and each estimate of test error, from the data alone.

    An estimate that is not defined is NaN, and `note` says why.
    """
    learner, seed = Settings.checked("learner", learner), Settings.checked("seed", seed)
    fit = fit_observed(x, y, learner, Settings.checked("max_degree", max_degree))
    fit.family.require_points(len(np.unique(fit.t)))
    return estimates_table(assess(fit, Plan(folds=folds, holdout=holdout), seed))


def estimates_table(assessment: Assessment) -> "pd.DataFrame":
    family = assessment.family
    estimates = {name: assessment.estimate(name)[:, 0] for name in FROM_DATA_ALONE}
    estimates["one_se"] = assessment.kfold_se[:, 0]
    notes = [
        "; ".join(
            f"{name} not defined: {ESTIMATORS[name].why_undefined}"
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
