"""Ridge regression: minimise Σ(y - β₀ - Σ β_j tʲ)² + λ Σ β_j², with β₀ free of the penalty."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Floats
from .linear import LinearLearner, Smoother
from .parameter import Parameter, tick

STEPS = 17  # half a decade apart


@dataclass(frozen=True)
class Ridge(LinearLearner):
    degree: int

    title = "Ridge"
    parameter = Parameter(
        "penalty",
        "Penalty λ, strong to weak",
        lambda penalty: f"λ = {tick(penalty)}",
        lambda penalties: -np.log10(penalties),
        lambda penalty: 1e-5 <= penalty <= 1e6,
        "penalties from 1e-5 to 1e6",
    )
    settings = ("max_degree",)
    follows_shifts = True

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        """1000, 300, 100, 30 and so on."""
        strongest = max(3, int(np.ceil(np.log10(n))))
        spelled = (f"{3 if i % 2 else 1}e{strongest - (i + 1) // 2}" for i in range(STEPS))
        return cls(tuple(map(float, spelled)), settings["max_degree"])

    def curve_degree(self, value: float) -> int:
        return self.degree

    def smoother(self, t: Floats) -> Smoother:
        return Shrinkage(self, t)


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
        self._inverse = 1 / (
            self._spread + np.array(family.values)[:, None]
        )  # (sets, models, axes)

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
