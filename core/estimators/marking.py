"""What a student can find from one training set, and how good that really is."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..experiment.fitted import Fitted
from ..experiment.single import errors_of_set
from ..experiment.verdict import best_model
from ..settings import Settings
from .catalogue import Plan
from .observed import FROM_DATA_ALONE, assess, fit_observed

CELLS = 512


class Marked(NamedTuple):
    x: Floats
    y: Floats
    picks: dict[str, int]  # by estimator, and "best"; -1 where there is none
    test: Floats  # of each model


def mark(settings: Settings, plan: Plan) -> Marked:
    """For training set 0. The picks are those that `estimate_errors` gives for its points."""
    simulated = Fitted.one_set(settings, 0)
    x, y = simulated.points()
    own = fit_observed(x, y, settings, settings.max_degree)
    assessment, test = assess(own, plan, 0), _test_errors(own, simulated, settings)
    picks = {name: int(assessment.pick(name)[0]) for name in FROM_DATA_ALONE}
    return Marked(x, y, picks | {"best": int(best_model(test))}, test)


def _test_errors(own: Fitted, simulated: Fitted, settings: Settings) -> Floats:
    """A student scales x by the sample's range, not the truth's, which changes a penalised fit."""
    rule = settings.truth.quadrature(1, CELLS)
    nodes = rule.nodes[:, 0]
    with np.errstate(over="ignore", invalid="ignore"):
        curves = own.curves(own.span.to_unit(settings.span.to_x(nodes)))
        moved = rule.weights @ np.square(curves - simulated.curves(nodes))
        test = settings.sigma2 + rule.mean_square(curves - rule.target)
    return np.where((moved <= 1e-12 * test)[:, 0], errors_of_set(settings, 0).test, test[:, 0])
