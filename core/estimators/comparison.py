"""Judge the estimators against the truth, claiming no more than the studied sets show."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..experiment.verdict import best_model, clearly_above
from .selection import Study

FEWEST_SETS = 30  # below it, the standard errors here do not hold


class Ranking(NamedTuple):
    leaders: list[str]  # the lowest median cost, and those too close to it to call
    beaten: list[str]


def rank_by_cost(many: Study) -> Ranking | None:
    """By the median test error of their picks, on the same sets. None if the sets are too few."""
    names = [name for name, picks in many.picks.items() if (picks >= 0).all()]
    if not names or (sets := many.test.shape[1]) < FEWEST_SETS:
        return None
    costs = np.array([many.cost(name) for name in names])
    below, medians, above = np.quantile(costs, [0.4, 0.5, 0.6], axis=1)
    # A set moves a median by the side it lies on, over the density there.
    spacing = (above - below) / 0.2 / sets
    pulls = np.sign(costs - medians[:, None]) / 2 * spacing[:, None]
    covariance = pulls @ pulls.T + np.diag(spacing**2)  # a median also jumps from set to set
    is_beaten = clearly_above(medians, covariance, int(best_model(medians)))
    return Ranking(np.compress(~is_beaten, names).tolist(), np.compress(is_beaten, names).tolist())


def rank_correlation(estimates: Floats, errors: Floats) -> tuple[float, float] | None:
    """Spearman's, and its standard error. None if there are too few distinct values."""
    from scipy.stats import spearmanr  # slow to import

    if len(errors) < FEWEST_SETS or not (np.ptp(estimates) and np.ptp(errors)):
        return None
    rho = float(spearmanr(estimates, errors).statistic)
    return rho, (1 - rho**2) * ((1 + rho**2 / 2) / (len(errors) - 3)) ** 0.5
