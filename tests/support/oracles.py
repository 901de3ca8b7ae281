"""The same answers by slow and independent routes."""

import mpmath
import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeRegressor

from .servers import ROOT


def public_data(name):
    """Published data sets are not part of the project. They may sit beside it."""
    path = ROOT.parent / "shared" / "data" / name
    return path if path.exists() else pytest.skip(f"{name} is not present")


def sklearn_model(learner, step, max_degree):
    """It takes a column of t, which is x on [-1, 1]."""
    if learner == "knn":
        return KNeighborsRegressor(step)
    if learner == "tree":
        return DecisionTreeRegressor(max_leaf_nodes=step) if step > 1 else DummyRegressor()
    degree = max_degree if learner == "ridge" else step
    powers = FunctionTransformer(lambda t: t ** np.arange(degree + 1))
    return make_pipeline(
        powers, Ridge(step, solver="svd") if learner == "ridge" else LinearRegression(tol=1e-14)
    )


def exact_errors(x, y, settings, degree):
    """Least squares and the three errors in 200-digit arithmetic. `y=None` means noiseless."""
    with mpmath.workdps(200):
        truth = [mpmath.mpf(c) for c in settings.coefficients]
        xs = [mpmath.mpf(float(value)) for value in x]
        f = mpmath.matrix([sum(c * at**k for k, c in enumerate(truth)) for at in xs])
        ys = f if y is None else mpmath.matrix([float(value) for value in y])
        design = mpmath.matrix([[at**k for k in range(degree + 1)] for at in xs])
        fit = mpmath.lu_solve(design.T * design, design.T * ys)
        gap = [
            (fit[k] if k <= degree else 0) - (truth[k] if k < len(truth) else 0)
            for k in range(max(degree + 1, len(truth)))
        ]
        low, high = map(mpmath.mpf, settings.span)
        test = sum(
            a * b * (high ** (i + j + 1) - low ** (i + j + 1)) / (i + j + 1)
            for i, a in enumerate(gap)
            for j, b in enumerate(gap)
        )
        train, misfit = (mpmath.norm(design * fit - v) ** 2 / len(xs) for v in (ys, f))
        return np.array(
            [train, settings.sigma2 + misfit, settings.sigma2 + test / (high - low)], float
        )
