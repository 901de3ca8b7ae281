"""The expected errors of the same models at other sample sizes."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..experiment.verdict import best_model
from ..learners import Family
from ..settings.problem import Problem
from .overall import expect

SIZES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 28, 40, 60, 100, 200)
DRAWS, SECONDS = 1024, 0.006  # for each size: a curve is read less closely than a table


class LearningCurves(NamedTuple):
    """Errors are (sizes, models), and NaN where a model needs more points."""

    family: Family
    sizes: Ints
    train: Floats
    in_sample: Floats
    test: Floats
    best: Ints


def learning_curves(problem: Problem) -> LearningCurves:
    sizes = np.union1d(SIZES, [problem.n])
    points = [expect(problem._replace(n=int(n)), SECONDS, DRAWS) for n in sizes]
    errors = np.array([[point.train, point.in_sample, point.test] for point in points])
    undefined = np.isnan([point.df for point in points])
    train, in_sample, test = np.where(undefined, np.nan, errors.swapaxes(0, 1))
    return LearningCurves(problem.family, sizes, train, in_sample, test, best_model(test.T))
