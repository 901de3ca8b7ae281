"""Least squares in the Legendre polynomials. Past interpolation, the coefficients of least norm."""

from typing import Any, Self

import numpy as np
from numpy.polynomial.chebyshev import chebpts1
from numpy.polynomial.polynomial import polyfit

from ...arrays import Bools, Floats
from ...sampling.importance import Batch
from ...sampling.weighted import Mean
from ...truth import Truth
from ..contract import HIGHEST_WRITTEN, too_few_to_tame
from ..linear import LinearLearner, Smoother
from ..parameter import Parameter
from ..polynomial import Polynomials
from .joined import Joined
from .least_norm import LeastNorm

BEFORE_THE_PEAK = (0, 1, 2, 3, 5, 9, 14, 19, 29, 49, 79, 119, 159)
TERMS_PER_POINT = (1, 1.2, 1.6, 2, 2.4, 4, 8, 16)
MOST_FOR_SHORTCUT = 40  # points; with more, so many fits are wild that refitting is as quick
HIGH_DEGREE, HIGHEST_DEGREE = 399, 800


class MinNorm(LinearLearner):
    title = "Least-norm polynomial"
    suits_threads = True
    parameter = Parameter(
        "degree",
        "Degree",
        "degree {}".format,
        lambda degrees: np.log10(degrees + 1),
        lambda degree: degree == int(degree) and 0 <= degree <= HIGHEST_DEGREE,
        f"whole numbers from 0 to {HIGHEST_DEGREE}",
    )
    most_points = 200

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        below = {degree for degree in BEFORE_THE_PEAK if degree < 0.9 * (n - 1)}
        beyond = {round(n * ratio) - 1 for ratio in TERMS_PER_POINT if n * ratio <= HIGHEST_DEGREE}
        beyond |= {HIGH_DEGREE} if max(beyond, default=0) < 0.7 * HIGH_DEGREE else set()
        return cls(tuple(sorted(below | beyond)))

    def curve_degree(self, value: float) -> int:
        return int(value)

    def peak(self, n: int) -> float:
        return n - 1

    def unbounded(self, n: int, smoothness: float) -> Bools:
        return too_few_to_tame(n, np.array(self.values), smoothness)

    def effort(self, n: int, truth: Truth) -> float:
        return 8 + n / 16

    def smoother(self, t: Floats) -> Smoother:
        return EitherSide(self, t, self.sides(t, _distinct(t)))

    def sides(self, t: Floats, points: int) -> list[tuple[Smoother, list[int]]]:
        """The smoothers for the degrees that so many points determine, and for the rest."""
        unique = [int(degree) for degree in self.values if degree < points]
        parts: list[tuple[Smoother, list[int]]] = []
        if unique:
            parts.append((Polynomials(()).having(unique).smoother(t), unique))
        if rest := self.values[len(unique) :]:
            parts.append((LeastNorm(self.having(rest), t), list(range(len(rest)))))
        return parts

    def mean_gain(self, n: int, is_grid: bool, batch: Batch, at: Floats | None) -> Mean:
        if is_grid:
            return super().mean_gain(n, is_grid, batch, at)
        # It is finite only where the fit is plain least squares.
        degrees = np.array(self.values, dtype=np.intp)
        degrees[too_few_to_tame(n, degrees, -0.5)] = 0
        return Polynomials(()).having(degrees).mean_gain(n, is_grid, batch, at).taken(degrees)


def _distinct(t: Floats) -> int:
    return 1 + int((np.diff(np.sort(t, axis=0), axis=0) > 1e-12).sum(axis=0).min())


class EitherSide(Joined):
    family: MinNorm

    @property
    def has_shortcut(self) -> bool:
        return _distinct(self.t) == len(self.t) <= MOST_FOR_SHORTCUT

    def left_out(self, y: Floats) -> Floats:
        if not self.has_shortcut:
            return Smoother.left_out(self, y)
        return Joined(self.family, self.t, self.family.sides(self.t, len(y) - 1)).left_out(y)

    def powers(self, y: Floats) -> Floats:
        """NaN for a degree that is too high to write."""
        degrees = [int(degree) for degree in self.family.values if degree <= HIGHEST_WRITTEN]
        nodes = chebpts1(size := max(degrees, default=0) + 1)
        powers = np.full((len(self.family), size, y.shape[1]), np.nan)
        for row, curve, degree in zip(
            powers, self.predict(y, nodes[:, None]), degrees, strict=False
        ):
            row[: degree + 1], row[degree + 1 :] = polyfit(nodes, curve, degree), 0
        return powers
