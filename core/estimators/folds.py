"""Cross-validation of one training set, taken apart so that it can be watched."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..budget import Budget
from ..experiment.fitted import Fitted
from ..settings import Settings
from .resampling import Resampler

SPLITS = 10


class Fold(NamedTuple):
    is_held_out: Bools
    refit: Fitted  # to the other points
    predicted: Floats  # for those held out: (models, points)


def one_fold(fit: Fitted, seed: int, folds: int, number: int) -> Fold:
    """The same fold that K-fold uses, counting from 0."""
    t, y = fit.fits.t, fit.fits.y
    is_held = np.zeros(len(t), dtype=bool)
    is_held[Resampler(fit.fits, seed, Budget(), None).folds(folds)[number]] = True
    refit = fit._replace(fits=fit.family.fit(t[~is_held], y[~is_held]))
    return Fold(is_held, refit, refit.curves(t[is_held, 0])[..., 0])


def many_splits(settings: Settings, index: int, folds: int, budget: Budget) -> Floats:
    """One set's K-fold errors under other random splits, after its own: (splits, models)."""
    fits, seed = Fitted.one_set(settings, index).fits, settings.seed
    key = "splits", settings.problem.key, seed, index

    def errors(split: int) -> Floats:
        return Resampler(fits, seed, budget, key, split).k_fold(folds)[0][:, 0]

    return np.array(list(budget.steps((key, folds), errors, SPLITS)))
