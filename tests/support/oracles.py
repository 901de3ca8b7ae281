"""The same answers by slow and independent routes."""

import mpmath
import numpy as np
import pytest
from numpy.polynomial.legendre import legval, legvander
from scipy.interpolate import make_smoothing_spline
from sklearn.base import BaseEstimator, clone
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LassoLars, LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeRegressor

from core.learners.bagging import TREES, shuffled
from core.sampling.streams import Stream, generator

from .servers import ROOT


def public_data(name):
    """Published data sets are not part of the project. They may sit beside it."""
    path = ROOT.parent / "shared" / "data" / name
    return path if path.exists() else pytest.skip(f"{name} is not present")


def library_model(learner, value, max_degree=5):
    """It has `fit` and `predict`, and takes a column of t, which is x on [-1, 1]."""
    tree = DecisionTreeRegressor(max_leaf_nodes=value) if value > 1 else DummyRegressor()
    models = {
        "polynomial": lambda: _on_powers(value, LinearRegression(tol=1e-14)),
        "ridge": lambda: _on_powers(max_degree, Ridge(value, solver="svd")),
        "lasso": lambda: _on_powers(max_degree, ShareLasso(value)),
        "minnorm": lambda: LeastNorm(value),
        "spline": lambda: Spline(value),
        "loess": lambda: Loess(value),
        "knn": lambda: KNeighborsRegressor(value),
        "tree": lambda: tree,
        "bagging": lambda: SameResamples(tree),
        "boosting": lambda: GradientBoostingRegressor(max_depth=1, n_estimators=value),
    }
    return models[learner]()


def _on_powers(degree, model):
    return make_pipeline(FunctionTransformer(lambda t: t ** np.arange(degree + 1)), model)


class Model(BaseEstimator):
    def __init__(self, value):
        self.value = value

    def fit(self, t, y):
        self.curve_ = self.curve(t, y)
        return self

    def predict(self, t):
        return self.curve_(t)


class ShareLasso(Model):
    def curve(self, powers, y):
        largest = np.abs((powers - powers.mean(axis=0)).T @ y).max() / len(y)
        # LassoLars stops within 1e-7 of its alpha, so y is scaled to make that negligible.
        model = LassoLars(1e9 * self.value).fit(powers, y * 1e9 / largest)
        return lambda at: model.predict(at) * largest / 1e9


class LeastNorm(Model):
    def curve(self, t, y):
        series = np.linalg.lstsq(legvander(t[:, 0], self.value), y, rcond=1e-14)[0]
        return lambda at: legval(at[:, 0], series)


class Spline(Model):
    """SciPy's, with equal x merged, and continued in a straight line."""

    def curve(self, t, y):
        knots, groups, counts = np.unique(t[:, 0], return_inverse=True, return_counts=True)
        g = make_smoothing_spline(knots, np.bincount(groups, y) / counts, counts, self.value)

        def continued(at):
            inside = at[:, 0].clip(knots[0], knots[-1])
            return g(inside) + g(inside, 1) * (at[:, 0] - inside)

        return continued


class Loess(Model):
    def curve(self, t, y):
        def lines(at):
            offsets = t[:, 0] - at
            radius = np.sort(np.abs(offsets))[:, [self.value - 1]]
            roots = np.clip(1 - np.abs(offsets / radius) ** 3, 0, 1) ** 1.5
            centre = np.average(offsets, axis=1, weights=roots**2)[:, None]
            design = roots[..., None] * np.stack([1 + 0 * offsets, offsets - centre], axis=2)
            level, slope = (np.linalg.pinv(design, 1e-12) @ (roots * y)[..., None])[..., 0].T
            return level - slope * centre[:, 0]

        return lines


class SameResamples(Model):
    """Bagged trees, on the resamples that the lab draws."""

    def curve(self, t, y):
        places = generator(len(y), Stream.BAGS).integers(len(y), size=(len(y), TREES))
        drawn = shuffled(t, y[:, None])[places, 0]
        trees = [clone(self.value).fit(t[rows], y[rows]) for rows in drawn.T]
        return lambda at: np.mean([tree.predict(at) for tree in trees], axis=0)


def exact_spline(t, y, penalty, at):
    """From its kernel, in 80-digit arithmetic. Any n will do, and any repeats."""
    with mpmath.workdps(80):
        ts, n = [mpmath.mpf(float(value)) for value in t], len(t)
        rows = [[*(abs(a - b) ** 3 / 12 for b in ts), 1, a] for a in ts]
        system = mpmath.matrix([*rows, [1] * n + [0, 0], [*ts, 0, 0]])
        system += mpmath.diag([penalty] * n + [0, 0])
        *weights, level, slope = mpmath.lu_solve(system, [*map(float, y), 0, 0])
        bends = (mpmath.fdot(weights, (abs(float(a) - b) ** 3 / 12 for b in ts)) for a in at)
        return np.array(
            [b + level + slope * float(a) for a, b in zip(at, bends, strict=True)], float
        )


def exact_penalised(design, y, penalties):
    """Least squares with a squared penalty on each coefficient, in 150-digit arithmetic."""
    with mpmath.workdps(150):
        x = mpmath.matrix(design())
        solved = mpmath.lu_solve(x.T * x + mpmath.diag(penalties), x.T * mpmath.matrix(y.tolist()))
        return np.array(solved.T.tolist()[0], float)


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
