"""Ridge regression: minimise Σ(y - β₀ - Σ β_j tʲ)² + λ Σ β_j², with β₀ free of the penalty."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..memo import lazy
from ..truth import Quadrature, Truth
from .contract import Family, Smoother

STEPS = 17  # half a decade apart


@dataclass(frozen=True)
class Ridge(Family):
    degree: int
    strongest: int  # as a power of ten

    title = "Ridge"
    parameter = "penalty"
    axis_label = "Penalty λ, strong to weak"

    @classmethod
    def sized(cls, n: int, max_degree: int) -> Self:
        return cls(max_degree, max(3, int(np.ceil(np.log10(n)))))

    @lazy
    def steps(self) -> tuple[float, ...]:
        """1000, 300, 100, 30 and so on."""
        powers = (self.strongest - (step + 1) // 2 for step in range(STEPS))
        return tuple(float(f"{3 if step % 2 else 1}e{power}") for step, power in enumerate(powers))

    @property
    def ticks(self) -> tuple[str, ...]:
        return tuple(f"{step:g}".replace("e-0", "e-") for step in self.steps)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"λ = {tick}" for tick in self.ticks)

    def fit(self, t: Floats) -> Smoother:
        return Shrinkage(self, t)

    def quadrature(self, truth: Truth) -> Quadrature:
        return truth.quadrature(self.degree)

    def seconds_per_set(self, n: int, truth: Truth | None = None) -> float:
        return 1e-9 * (n * (70 + 4 * self.degree) + 70 * self.degree**2 + 2000)

    def curve_degree(self, model: int) -> int | None:
        return self.degree


class Shrinkage(Smoother):
    """Along the principal axes of the centred powers, each penalty only rescales coefficients.

    Inside, sets come first, as numpy's batched linear algebra wants them.
    """

    def __init__(self, family: Ridge, t: Floats) -> None:
        super().__init__(family, t)
        self._degree = family.degree
        self._centred = self._powers(t)  # (sets, degree, n)
        self._means = self._centred.mean(axis=2, keepdims=True)
        self._centred -= self._means
        spread, self._axes = np.linalg.eigh(self._centred @ self._centred.mT)
        self._spread = np.maximum(spread, 0)[:, None]
        self._inverse = 1 / (self._spread + np.array(family.steps)[:, None])  # (sets, models, axes)

    def _powers(self, at: Floats) -> Floats:
        powers = np.empty((at.shape[1], self._degree, len(at)))
        powers[:, :1] = at.T[:, None]
        for j in range(1, self._degree):
            np.multiply(powers[:, j - 1], powers[:, 0], out=powers[:, j])
        return powers

    def _features(self, at: Floats) -> Floats:
        return self._centred if at is self.t else self._powers(at) - self._means

    def predict(self, y: Floats, at: Floats) -> Floats:
        level = y.mean(axis=0)
        along_axes = (y - level).T[:, None] @ self._centred.mT @ self._axes
        coefficients = (along_axes * self._inverse) @ self._axes.mT
        fits: Floats = (coefficients @ self._features(at)).transpose(1, 2, 0)
        fits += level
        return fits

    def _quadratic_form(self, scales: Floats, at: Floats) -> Floats:
        squares = np.square(self._axes.mT @ self._features(at))
        return (scales @ squares).transpose(1, 2, 0) + 1 / len(self.t)

    def gain(self, at: Floats) -> Floats:
        return self._quadratic_form(self._spread * self._inverse**2, at)

    def leverage(self) -> Floats:
        return self._quadratic_form(self._inverse, self.t)

    def traces(self) -> tuple[Floats, Floats]:
        kept = self._spread * self._inverse
        return 1 + kept.sum(axis=2).T, 1 + np.square(kept).sum(axis=2).T
