"""The true function f, as the errors need it.

f is split into its mean `level` and its `shape`. Every learner reproduces a constant exactly, so
errors are computed from the shape alone, and a large offset costs no digits.
"""

from abc import ABC, abstractmethod
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.polynomial import chebyshev, legendre

from ..arrays import Floats
from ..memo import lazy
from ..refusals import SettingError
from .exact_polynomial import chebyshev_series, expand
from .formula import Node, parse
from .piecewise import Piecewise
from .singularities import GRID, Function, breaks_of, require_finite, smoothness
from .span import Span

LARGEST_VALUE = 1e60  # its fourth power, times the wildest extrapolation, is still a float


class Quadrature(NamedTuple):
    """For any fit g that it was made for, E(f - g)² = Σ weights·(target - g(nodes))² + floor."""

    nodes: Floats  # (nodes, 1)
    weights: Floats
    target: Floats  # (nodes, 1)
    floor: float

    def mean_square(self, deviation: Floats) -> Floats:
        return self.weights @ np.square(deviation) + self.floor


class Truth(ABC):
    level: float
    breaks: Floats = np.empty(0)  # where it may jump or kink
    smoothness: float = np.inf

    def __call__(self, t: Floats) -> Floats:
        return self.level + self.shape(t)

    @abstractmethod
    def shape(self, t: Floats) -> Floats:
        """f minus its mean over the range."""

    @abstractmethod
    def integral(self, t: Floats) -> Floats:
        """An antiderivative of the shape."""

    def quadrature(self, degree: int) -> Quadrature:
        """A rule that is exact for polynomial fits up to this degree."""
        if degree not in self._rules:
            self._rules[degree] = self._rule(degree)
        return self._rules[degree]

    @abstractmethod
    def _rule(self, degree: int) -> Quadrature: ...

    @lazy
    def _rules(self) -> dict[int, Quadrature]:
        return {}

    @lazy
    def variance(self) -> float:
        rule = self.quadrature(0)
        return float(rule.mean_square(rule.target)[0])

    @lazy
    def extent(self) -> tuple[float, float]:
        values = self(GRID[::8])
        return float(values.min()), float(values.max())

    @lazy
    def token(self) -> object:
        """Stands for this truth in a cache key, without keeping its tables alive."""
        return object()

    def for_noise(self, sigma2: float) -> "Truth":
        """The most accurate form of f at this noise level."""
        return self

    def require_moderate(self) -> None:
        if not np.abs(self.extent).max() <= LARGEST_VALUE:
            raise _too_large()


class SeriesTruth(Truth):
    """A polynomial f, held as the Chebyshev series of its shape."""

    def __init__(self, series: Floats) -> None:
        if not np.abs(series).max() <= LARGEST_VALUE:
            raise _too_large()
        even = np.arange(2, len(series), 2)
        excess = series[even] @ (1 / (1 - even**2))  # the mean of T_k, for even k
        self.level = float(series[0] + excess)
        self.series = np.r_[-excess, series[1:]]
        self.degree = len(series) - 1
        self._antiderivative = chebyshev.chebint(self.series)

    def shape(self, t: Floats) -> Floats:
        return np.asarray(chebyshev.chebval(t, self.series))

    def integral(self, t: Floats) -> Floats:
        return np.asarray(chebyshev.chebval(t, self._antiderivative))

    def _rule(self, degree: int) -> Quadrature:
        nodes, weights = _gauss(max(degree, self.degree) + 1)
        return Quadrature(nodes, weights, self.shape(nodes), 0.0)


class FormulaTruth(Truth):
    """Any other f. Its best polynomial and the distance to it are integrated once."""

    def __init__(self, formula: Node, span: Span, breaks: Floats) -> None:
        self.formula, self.span, self.breaks = formula, span, breaks
        raw = Piecewise.covering(self._checked, self.breaks, self.span.resolution)
        self.level = float(np.vdot(raw.weights, raw.values))
        self._pieces = Piecewise(raw.edges, raw.values - self.level)
        self.smoothness = smoothness(self._checked, self.breaks, np.abs(raw.values).max())

    def _checked(self, t: Floats) -> Floats:
        values = self.formula(self.span.to_x(t))
        require_finite(values, t, self.span)
        if np.abs(values).max() > LARGEST_VALUE:
            raise _too_large()
        return values

    def shape(self, t: Floats) -> Floats:
        return self.formula(self.span.to_x(t)) - self.level

    def integral(self, t: Floats) -> Floats:
        return self._pieces.integral(t)

    def _rule(self, degree: int) -> Quadrature:
        weights, values = self._pieces.weights.ravel(), self._pieces.values.ravel()
        basis = legendre.legvander(self._pieces.nodes.ravel(), degree)
        best = (weights * values) @ basis * (2 * np.arange(degree + 1) + 1)
        floor = float(weights @ np.square(values - basis @ best))
        nodes, shares = _gauss(degree + 1)
        return Quadrature(nodes, shares, np.asarray(legendre.legval(nodes, best), float), floor)

    def for_noise(self, sigma2: float) -> Truth:
        # With no noise to drown it, rounding in f's values would be extrapolated like noise.
        # A series that matches a smooth f to the last digit is fitted without that rounding.
        if sigma2 > 1e-12 * self.variance or self.smoothness < np.inf:
            return self
        return self._as_series or self

    @lazy
    def _as_series(self) -> SeriesTruth | None:
        series = interpolate(self, 80)
        scale, rounding = np.abs(series[1:]).max(), np.abs(series[60:]).max()
        series = np.asarray(chebyshev.chebtrim(series, 3 * rounding), float)
        misfit = np.abs(chebyshev.chebval(self._pieces.nodes, series) - self(self._pieces.nodes))
        return SeriesTruth(series) if misfit.max() <= 1e-11 * scale else None


FLAT = SeriesTruth(np.zeros(1))


@lru_cache(maxsize=256)  # about 1 KB each
def polynomial_truth(coefficients: tuple[float, ...], span: Span) -> Truth:
    return SeriesTruth(chebyshev_series(coefficients, span))


@lru_cache(maxsize=16)  # at most 3 MB each
def formula_truth(text: str, span: Span) -> Truth:
    formula = parse(text)
    breaks = breaks_of(formula, span)
    if (powers := expand(formula)) is not None:
        return SeriesTruth(chebyshev_series(powers, span))
    return FormulaTruth(formula, span, breaks)


def interpolate(f: Function, degree: int) -> Floats:
    """The Chebyshev series that meets f at degree + 1 points."""
    return np.asarray(chebyshev.chebinterpolate(cast(Any, f), degree), float)


@cache
def _gauss(count: int) -> tuple[Floats, Floats]:
    nodes, weights = legendre.leggauss(count)
    return nodes[:, None], weights / 2


def _too_large() -> SettingError:
    return SettingError(
        f"f is too large: its formula or coefficients must keep it within ±{LARGEST_VALUE:g} "
        "from x_min to x_max.",
        "formula",
        "coefficients",
        "x_min",
        "x_max",
    )
