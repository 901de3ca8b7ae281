"""The true function f, as the errors need it. It is a function of t, which is x on [-1, 1]."""

from abc import ABC, abstractmethod
from typing import Any, cast

import numpy as np
from numpy.polynomial import chebyshev

from ..arrays import Floats
from ..memo import lazy, memo
from ..refusals import SettingError
from .cells import CELL_DEGREE, Cells
from .exact_polynomial import chebyshev_series, expand
from .formula import Node, parse
from .holes import Function
from .piecewise import Piecewise
from .quadrature import Quadrature, gauss
from .singularities import GRID, analysed, require_finite, smoothness
from .span import Span

LARGEST_VALUE = 1e60  # its fourth power, times the wildest extrapolation, is still a float
LOW_DEGREE = 24


class Truth(ABC):
    level: float  # its mean over the range
    terms: int  # of its series or formula, which is what evaluating it costs
    breaks: Floats = np.empty(0)  # where it may jump or kink
    smoothness: float = np.inf
    nbytes = 2_000_000  # about the most that its tables take, for a cache's sake

    @abstractmethod
    def __call__(self, t: Floats) -> Floats: ...

    @abstractmethod
    def integral(self, t: Floats) -> Floats:
        """An antiderivative."""

    @lazy
    def centred(self) -> "Truth":
        """f minus its level, to which a large offset costs no digits."""
        return self._centred()

    @abstractmethod
    def _centred(self) -> "Truth": ...

    @memo(megabytes=4, key=lambda truth, degree, cells=1: (truth.token, degree, cells))
    def quadrature(self, degree: int, cells: int = 1) -> Quadrature:
        """A rule that is exact for fits of this degree within each of some equal cells."""
        return self._rule(degree, cells)

    def _rule(self, degree: int, cells: int) -> Quadrature:
        pieces = self._pieces
        if degree > LOW_DEGREE:  # its polynomials swing faster near the ends than f may
            pieces = Piecewise.on(self, np.union1d(pieces.edges, chebyshev.chebpts2(degree)))
        return pieces.projected(degree, cells)

    @lazy
    def cells(self) -> Cells:
        return Cells.merging(self.centred, self.centred._pieces, self.breaks)

    @lazy
    def _pieces(self) -> Piecewise:
        return Piecewise.covering(self, self.breaks, 2e-16)

    @lazy
    def variance(self) -> float:
        rule = self.centred.quadrature(0)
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
    """A polynomial f, held as a Chebyshev series."""

    nbytes = 8000

    def __init__(self, series: Floats) -> None:
        if not np.abs(series).max() <= LARGEST_VALUE:
            raise _too_large()
        even = np.arange(2, len(series), 2)
        self._excess = series[even] @ (1 / (1 - even**2))  # the mean of T_k, for even k
        self.series, self.level = series, float(series[0] + self._excess)
        self.terms, self.degree = len(series), len(series) - 1

    def __call__(self, t: Floats) -> Floats:
        return np.asarray(chebyshev.chebval(t, self.series))

    def integral(self, t: Floats) -> Floats:
        return np.asarray(chebyshev.chebval(t, self._antiderivative))

    @lazy
    def _antiderivative(self) -> Floats:
        return np.asarray(chebyshev.chebint(self.series), float)

    def _centred(self) -> Truth:
        return SeriesTruth(np.r_[-self._excess, self.series[1:]])

    def _rule(self, degree: int, cells: int) -> Quadrature:
        if cells > 1:
            return super()._rule(degree, cells)
        nodes, weights = gauss(max(degree, self.degree) + 1)
        return Quadrature(nodes, weights, self(nodes), 0.0)

    @lazy
    def cells(self) -> Cells:
        if self.degree <= CELL_DEGREE:
            return Cells(np.array([-1.0, 1.0]), self.degree)
        return super().cells


class FormulaTruth(Truth):
    """Any other f. Its best polynomial and the distance to it are integrated once."""

    def __init__(
        self, f: Function, terms: int, pieces: Piecewise, breaks: Floats, smoothness: float
    ) -> None:
        self._f, self.terms, self._pieces = f, terms, pieces
        self.breaks, self.smoothness = breaks, smoothness
        self.level = float(np.vdot(pieces.weights, pieces.values))

    @classmethod
    def of(cls, formula: Node, f: Function, span: Span, breaks: Floats) -> "FormulaTruth":
        def checked(t: Floats) -> Floats:
            require_finite(values := f(t), t, span)
            if np.abs(values).max() > LARGEST_VALUE:
                raise _too_large()
            return values

        pieces = Piecewise.covering(checked, breaks, span.resolution)
        terms = sum(1 for part in formula.walk() if part.arguments)
        return cls(
            f, terms, pieces, breaks, smoothness(checked, breaks, np.abs(pieces.values).max())
        )

    def __call__(self, t: Floats) -> Floats:
        return self._f(t)

    def integral(self, t: Floats) -> Floats:
        return self._pieces.integral(t)

    def _centred(self) -> Truth:
        f, level = self._f, self.level
        pieces = Piecewise(self._pieces.edges, self._pieces.values - level)
        return FormulaTruth(
            lambda t: f(t) - level, self.terms, pieces, self.breaks, self.smoothness
        )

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


@memo(megabytes=2)
def polynomial_truth(coefficients: tuple[float, ...], span: Span) -> Truth:
    return SeriesTruth(chebyshev_series(coefficients, span))


@memo(megabytes=32)
def formula_truth(text: str, span: Span) -> Truth:
    formula = parse(text)
    f, breaks = analysed(formula, span)
    if (powers := expand(formula)) is not None:
        return SeriesTruth(chebyshev_series(powers, span))
    return FormulaTruth.of(formula, f, span, breaks)


def interpolate(f: Function, degree: int) -> Floats:
    """The Chebyshev series that meets f at degree + 1 points."""
    return np.asarray(chebyshev.chebinterpolate(cast(Any, f), degree), float)


def _too_large() -> SettingError:
    return SettingError(
        f"f is too large: its formula or coefficients must keep it within ±{LARGEST_VALUE:g} "
        "from x_min to x_max.",
        "formula",
        "coefficients",
        "x_min",
        "x_max",
    )
