"""Fresh data for a frozen fit, which shows what in-sample and test error are the means of."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, blocks, mean_square
from ..budget import Budget
from ..settings import Settings
from .fitted import Fitted


class Redraws(NamedTuple):
    running_mean: Floats  # of the fit's error, after each draw
    x: Floats  # the newest draw
    y: Floats
    predicted: Floats


def redraw(
    fit: Fitted,
    model: int,
    settings: Settings,
    count: int,
    fresh_x: bool,
    budget: Budget | None = None,
) -> Redraws:
    """Draw `count` samples as large as the training set, at its own x or at fresh ones.

    If the budget runs out, there are fewer.
    """
    fits, truth, budget = fit.fits, settings.truth, budget or Budget(remembers=False)
    drawn = settings.sampler.redraws(fits.t, count, fresh_x)
    parts = blocks(count, len(fits.t) * max(len(fit.family), truth.terms))

    def score(index: int) -> tuple[Floats, ...]:
        t, noise = drawn.only(parts[index])
        if fresh_x:
            predicted = fit.curves(t.ravel())[model].reshape(t.shape)
        else:
            predicted = fits.fitted()[model] + fit.origin
        y = truth(t) + noise
        return mean_square(y - predicted), *np.array([t[:, -1], y[:, -1], predicted[:, -1]])

    points = hash((fits.t.tobytes(), fits.y.tobytes(), fit.origin))
    key = "redraws", settings.problem.key, settings.seed, fit.family, model, points, count, fresh_x
    scores = list(budget.steps(key, score, len(parts)))
    errors, (_, t, y, predicted) = np.concatenate([score[0] for score in scores]), scores[-1]
    return Redraws(
        np.cumsum(errors) / np.arange(1, len(errors) + 1), fit.span.to_x(t), y, predicted
    )
