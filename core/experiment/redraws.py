"""Fresh data for a frozen fit, which shows what in-sample and test error are the means of."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, blocks, mean_square
from ..sampling.streams import Stream, generator, uniform
from ..settings import Settings
from .fitted import Fitted


class Redraws(NamedTuple):
    running_mean: Floats  # of the fit's error, after each draw
    x: Floats  # the newest draw
    y: Floats
    predicted: Floats


def redraw(fit: Fitted, model: int, settings: Settings, count: int, fresh_x: bool) -> Redraws:
    """Draw `count` samples as large as the training set, at its own x or at fresh ones."""
    shape = count, len(fit.t)  # one draw a row, so that a further draw keeps the earlier ones
    if fresh_x:
        t = uniform(generator(settings.seed, Stream.FRESH_X), shape)
        predicted = np.vstack(
            [
                fit.curves(t[part].ravel())[model].reshape(-1, len(fit.t)).copy()
                for part in blocks(count, len(fit.t) * len(fit.family))
            ]
        )
    else:
        t = fit.t.T
        predicted = fit.family.fit(fit.t).fitted(fit.y)[model].T + fit.level
    stream = generator(settings.seed, Stream.FRESH_NOISE if fresh_x else Stream.SAME_X_NOISE)
    y = settings.truth(t) + np.sqrt(settings.sigma2) * stream.standard_normal(shape)
    running_mean = np.cumsum(mean_square((y - predicted).T)) / np.arange(1, count + 1)
    return Redraws(running_mean, fit.span.to_x(t[-1]), y[-1], predicted[-1])
