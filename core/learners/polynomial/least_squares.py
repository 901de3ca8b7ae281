"""Least-squares polynomials of every degree up to a maximum."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...arrays import Bools, Floats, accumulate, dot, later_sums
from ...sampling.importance import Estimate
from ...truth import Quadrature, SeriesTruth, Truth
from ..contract import Errors, Family, Smoother
from .extrapolation import least_squares_gain
from .orthogonal import Basis

NAMES = ("constant", "linear", "quadratic", "cubic", "quartic", "quintic")


@dataclass(frozen=True)
class Polynomials(Family):
    max_degree: int

    title = "Polynomial"
    parameter = "degree"
    axis_label = "Degree"

    @classmethod
    def sized(cls, n: int, max_degree: int) -> Self:
        return cls(max_degree)

    @classmethod
    def highest_degree(cls, points: int) -> float:
        return points - 1

    @property
    def steps(self) -> tuple[float, ...]:
        return tuple(range(self.max_degree + 1))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(NAMES[d] if d < len(NAMES) else f"degree {d}" for d in range(len(self)))

    @property
    def positions(self) -> Floats:
        return np.array(self.steps, dtype=float)

    def fit(self, t: Floats) -> Smoother:
        return LeastSquares(self, t)

    def quadrature(self, truth: Truth) -> Quadrature:
        return truth.quadrature(self.max_degree)

    def seconds_per_set(self, n: int, truth: Truth | None = None) -> float:
        terms = 1 + max(self.max_degree, truth.degree if isinstance(truth, SeriesTruth) else 0)
        per_point = 10 + terms * (3.6 + (0.1 * terms if n < 8 * terms else 0))
        return 1e-9 * (n * per_point + 8 * terms**2)

    def curve_degree(self, model: int) -> int | None:
        return model

    def unbounded(self, n: int, smoothness: float) -> Bools:
        # All n points fall within ε of a break with probability of order εⁿ, and the squared
        # error then grows like ε^(-2(d - smoothness)). Noise counts as smoothness -1/2.
        degrees = np.arange(len(self))
        return (degrees > 0) & (n <= 2 * (degrees - smoothness))

    def expected_gain(self, n: int, draws: int, batch: int) -> Estimate:
        return least_squares_gain(n, self.max_degree, draws, batch)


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

    def gain(self, at: Floats) -> Floats:
        return self._sum_by_degree(self._basis().weigh(self._basis().at(at)))

    def leverage(self) -> Floats:
        return self._sum_by_degree(self._basis().weigh(self._basis().values))

    def traces(self) -> tuple[Floats, Floats]:
        parameters = np.where(
            self._basis().defined, np.arange(1, self._models + 1)[:, None], np.nan
        )
        return parameters, parameters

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
        n, rule = len(self.t), self.family.quadrature(truth)
        leftover: Floats | None
        if isinstance(truth, SeriesTruth):
            basis = self._basis(max(truth.degree, 0 if noise is None else self._models - 1))
            signal, leftover = basis.expand_series(truth.series), None
            polynomials, used = basis.at(rule.nodes), slice(truth.degree + 1)
            dropped = later_sums(polynomials[used] * signal[used, None])
        else:
            basis = self._basis()
            values = truth.shape(self.t)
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
        errors = train / n, in_sample / n, rule.mean_square(deviation)
        return Errors(*map(self._for_each_model, errors))

    def _for_each_model(self, rows: Floats) -> Floats:
        """Cut to one row a model. Models past the last row contain f, so theirs are 0."""
        if len(rows) >= self._models:
            return rows[: self._models]
        return np.concatenate([rows, np.zeros((self._models - len(rows), *rows.shape[1:]))])
