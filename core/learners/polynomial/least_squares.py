"""Least-squares polynomials of every degree up to a maximum."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from ...arrays import Bools, Floats, accumulate, dot, later_sums
from ...sampling.importance import Batch
from ...sampling.weighted import Mean
from ...truth import SeriesTruth, Truth
from ..contract import Errors, too_few_to_tame
from ..linear import LinearLearner, Smoother
from ..parameter import Parameter
from .extrapolation import least_squares_gain
from .orthogonal import Basis

NAMES = dict(enumerate(("constant", "linear", "quadratic", "cubic", "quartic", "quintic")))


class Polynomials(LinearLearner):
    title = "Polynomial"
    suits_threads = True
    parameter = Parameter(
        "degree",
        "Degree",
        lambda degree: NAMES.get(int(degree), f"degree {degree}"),
        lambda degrees: degrees,
        lambda degree: False,
        "empty for polynomials, where max_degree sets the models",
    )
    settings = ("max_degree",)
    follows_shifts = True

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        return cls(tuple(range(settings["max_degree"] + 1)))

    def having(self, values: Iterable[float]) -> Self:
        """A degree is found from all the lower ones, so those come too."""
        return self.offered(0, max_degree=int(max(values)))

    def points_needed(self, value: float) -> int:
        return int(value) + 1

    def curve_degree(self, value: float) -> int:
        return int(value)

    def unbounded(self, n: int, smoothness: float) -> Bools:
        return too_few_to_tame(n, np.arange(len(self)), smoothness)

    def smoother(self, t: Floats) -> Smoother:
        return LeastSquares(self, t)

    def mean_gain(self, n: int, is_grid: bool, batch: Batch, at: Floats | None) -> Mean:
        if is_grid:
            return super().mean_gain(n, is_grid, batch, at)
        return least_squares_gain(n, len(self) - 1, batch, at)


class LeastSquares(Smoother):
    def __init__(self, family: Polynomials, t: Floats) -> None:
        super().__init__(family, t)
        self._models = len(family)
        self._bases: dict[int, Basis] = {}

    def _basis(self, degree: int | None = None) -> Basis:
        degree = self._models - 1 if degree is None else degree
        if degree not in self._bases:
            self._bases[degree] = Basis(self.t, degree)
        return self._bases[degree]

    def _sum_by_degree(self, terms: Floats) -> Floats:
        defined = self._basis().defined
        sums = accumulate(terms)
        return sums if defined.all() else np.where(defined[:, None], sums, np.nan)

    def _coefficients(self, y: Floats) -> Floats:
        return self._basis().expand(y)[:, None]

    def predict(self, y: Floats, at: Floats) -> Floats:
        terms = self._basis().at(at)
        terms *= self._coefficients(y)
        return self._sum_by_degree(terms)

    def fitted(self, y: Floats) -> Floats:
        return self._sum_by_degree(self._basis().values * self._coefficients(y))

    def powers(self, y: Floats) -> Floats:
        return self._sum_by_degree(self._basis().in_powers() * self._coefficients(y))

    def gain(self, at: Floats) -> Floats:
        return self._sum_by_degree(self._basis().weigh(self._basis().at(at)))

    def leverage(self) -> Floats:
        return self._sum_by_degree(self._basis().weigh(self._basis().values))

    def df(self) -> Floats:
        return np.where(self._basis().defined, np.arange(1, self._models + 1)[:, None], np.nan)

    spread_df = df

    def bias(self, truth: Truth, at: Floats) -> Floats:
        if not isinstance(truth, SeriesTruth):
            return super().bias(truth, at)
        basis = self._basis(truth.degree)
        terms = basis.at(at) * basis.expand_series(truth.series)[:, None]
        return self._for_each_model(-later_sums(terms))

    def errors(self, truth: Truth, noise: Floats | None) -> Errors:
        """By Pythagoras, from the coefficients: degree d keeps terms 0 to d and drops the rest.

        A polynomial f is expanded apart from the noise, so a model that contains it has no error
        from it at all, however wildly the fit extrapolates.
        """
        n, rule = len(self.t), truth.quadrature(self._models - 1)
        leftover: Floats | None
        if isinstance(truth, SeriesTruth):
            basis = self._basis(max(truth.degree, 0 if noise is None else self._models - 1))
            signal, leftover = basis.expand_series(truth.series), None
            polynomials, used = basis.at(rule.nodes), slice(truth.degree + 1)
            dropped = later_sums(polynomials[used] * signal[used, None])
        else:
            basis = self._basis()
            values = truth(self.t)
            signal = basis.expand(values)
            leftover = basis.leftover(values, signal)
            polynomials, used = basis.at(rule.nodes), slice(None)
            dropped = rule.target - accumulate(polynomials * signal[:, None])

        in_sample = later_sums(np.square(signal) * basis.norms)
        if leftover is not None:
            in_sample += dot(leftover, leftover)
        if noise is None:
            train, deviation = in_sample, dropped
        else:
            chased = basis.expand(noise)
            train = later_sums(np.square(signal + chased) * basis.norms)
            train += basis.leftover_norm(noise if leftover is None else noise + leftover, chased)
            in_sample += accumulate(np.square(chased) * basis.norms)
            polynomials *= chased[:, None]
            deviation = accumulate(polynomials)
            deviation[used] -= dropped
        if basis.degree >= n - 1:
            train[n - 1 :] = 0  # it interpolates: what is left is rounding
            in_sample[n - 1 :] = 0 if noise is None else dot(noise, noise)
        errors = train / n, in_sample / n, rule.mean_square(deviation)
        return Errors(*map(self._for_each_model, errors))

    def _for_each_model(self, rows: Floats) -> Floats:
        """Cut to one row a model. Models past the last row contain f, so theirs are 0."""
        if len(rows) >= self._models:
            return rows[: self._models]
        return np.concatenate([rows, np.zeros((self._models - len(rows), *rows.shape[1:]))])
