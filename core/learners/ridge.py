"""Ridge regression: minimise Σ(y - β₀ - Σ β_j tʲ)² + λ Σ β_j², with β₀ free of the penalty."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Bools, Floats
from ..truth import Truth
from .contract import too_few_to_tame
from .linear import LinearLearner, Smoother
from .parameter import PENALTY, half_decades
from .polynomial.orthogonal import Basis
from .powers import CentredPowers

STEPS = 17
WEAK = 1e-5  # a smaller penalty would let the rounding in XᵀX show


@dataclass(frozen=True)
class Ridge(LinearLearner):
    degree: int

    title = "Ridge"
    suits_threads = True
    parameter = PENALTY
    settings = ("max_degree",)
    follows_shifts = True
    penalises_powers = True

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        strongest = max(3, int(np.ceil(np.log10(n))))
        return cls(half_decades(strongest, STEPS), settings["max_degree"])

    def curve_degree(self, value: float) -> int:
        return self.degree

    def unbounded(self, n: int, smoothness: float) -> Bools:
        return too_few_to_tame(n, self.degree * (np.array(self.values) == 0), smoothness)

    def effort(self, n: int, truth: Truth) -> float:
        return max(1, self.degree / 8)

    def smoother(self, t: Floats) -> Smoother:
        return Shrinkage(self, t)

    @property
    def positions(self) -> Floats:
        """No penalty at all stands a little beyond the weakest."""
        positions = super().positions
        if self.values[-1] == 0 and len(self) > 1:
            positions[-1] = positions[-2] + 1.5
        return positions


class Shrinkage(Smoother):
    """Along the principal axes of the centred powers, each penalty only rescales coefficients."""

    def __init__(self, family: Ridge, t: Floats) -> None:
        super().__init__(family, t)
        self._powers = CentredPowers(t, family.degree)
        if family.values[-1] >= WEAK or not family.degree:
            spread, self._axes = np.linalg.eigh(self._powers.values @ self._powers.values.mT)
            self._scores = self._axes.mT @ self._powers.values  # (sets, axes, n)
        else:
            spread, self._axes, self._scores = _exact_axes(t, family.degree)
        self._spread = np.maximum(spread, 0)[:, None]
        totals = self._spread + np.array(family.values)[:, None]
        self._inverse = 1 / np.where(totals > 1e-200, totals, np.inf)  # (sets, models, axes)

    def _along_axes(self, y: Floats) -> Floats:
        return (y - y.mean(axis=0)).T[:, None] @ self._scores.mT * self._inverse

    def predict(self, y: Floats, at: Floats) -> Floats:
        return self._powers.curves(y.mean(axis=0), self._along_axes(y) @ self._axes.mT, at)

    def fitted(self, y: Floats) -> Floats:
        fits = (self._along_axes(y) @ self._scores).transpose(1, 2, 0)
        fits += y.mean(axis=0)
        return fits

    def powers(self, y: Floats) -> Floats:
        return self._powers.with_constant(y.mean(axis=0), self._along_axes(y) @ self._axes.mT)

    def _quadratic_form(self, scales: Floats, at: Floats) -> Floats:
        scores = self._scores if at is self.t else self._axes.mT @ self._powers.at(at)
        return (scales @ np.square(scores)).transpose(1, 2, 0) + 1 / len(self.t)

    def gain(self, at: Floats) -> Floats:
        return self._quadratic_form(self._spread * self._inverse * self._inverse, at)

    def leverage(self) -> Floats:
        return self._quadratic_form(self._inverse, self.t)

    def df(self) -> Floats:
        return 1 + (self._spread * self._inverse).sum(axis=2).T

    def spread_df(self) -> Floats:
        return 1 + np.square(self._spread * self._inverse).sum(axis=2).T


def _exact_axes(t: Floats, degree: int) -> tuple[Floats, Floats, Floats]:
    """Each axis's spread, direction and scores, with the faintest as accurate as the strongest.

    In a set's own orthonormal polynomials, the powers' matrix has its small numbers in rows of
    their own, where rounding in the large ones does not reach.
    """
    basis = Basis(t, degree)
    expansions = [np.eye(degree + 1, 1).repeat(t.shape[1], axis=1)]
    for _ in range(degree):
        expansions.append(basis.times_t(expansions[-1]))
    lengths = np.sqrt(basis.norms[1:])
    axes, sizes, mixtures = np.linalg.svd(
        (np.array(expansions)[1:, 1:] * lengths).transpose(2, 0, 1)
    )
    sizes *= basis.defined[1:].T
    units = basis.values[1:] / np.where(lengths > 0, lengths, 1)[:, None]
    return np.square(sizes), axes, sizes[..., None] * mixtures @ units.transpose(2, 0, 1)
