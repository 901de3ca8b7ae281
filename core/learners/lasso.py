"""The lasso: minimise ½Σ(y - β₀ - Σ β_j tʲ)² + λ Σ|β_j|.

λ is a share of the least λ that makes every β_j of that fit 0, so the scale of y does not matter.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Bools, Floats
from ..truth import Truth
from .contract import Fits, Learner, too_few_to_tame
from .parameter import Parameter, tick
from .powers import CentredPowers

SHARES = (1, 0.5, 0.3, 0.2, 0.1, 0.05, 0.03, 0.01, 0.003, 0.001, 3e-4, 1e-4, 1e-5)
SPANNED = 1e-13  # a correlation that cancels to this share of its terms is only rounding
TURNS_PER_POWER = 40  # far more than a path takes


@dataclass(frozen=True)
class Lasso(Learner):
    degree: int

    title = "Lasso"
    suits_threads = True
    parameter = Parameter(
        "share",
        "Share of the penalty that zeroes all, strong to weak",
        lambda share: f"share {tick(share)}",
        lambda shares: -np.log10(shares),
        lambda share: 1e-6 <= share <= 1,
        "shares from 1e-6 to 1",
    )
    settings = ("max_degree",)
    follows_shifts = True
    penalises_powers = True

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        return cls(SHARES, settings["max_degree"])

    def curve_degree(self, value: float) -> int:
        return self.degree

    def tail_degree(self, value: float, n: int) -> int:
        return self.degree if value < 0.01 else min(self.degree, 2)

    def unbounded(self, n: int, smoothness: float) -> Bools:
        # On a tight cluster λ shrinks too, and lets a line through. Noise can cancel that line,
        # and then lets a parabola through, which is as wild with one point more.
        spare = int(smoothness < 0 and self.degree > 1)
        degrees = (np.array(self.values) < 1) * min(self.degree, 1)
        return too_few_to_tame(max(2, n - spare), degrees, smoothness)

    def effort(self, n: int, truth: Truth) -> float:
        return 1 + self.degree**3 / (2 * n)

    def fit(self, t: Floats, y: Floats) -> Fits:
        return LassoFits(self, t, y)


class LassoFits(Fits):
    def __init__(self, family: Lasso, t: Floats, y: Floats) -> None:
        super().__init__(family, t, y)
        self._powers, self._level = CentredPowers(t, family.degree), y.mean(axis=0)
        x = self._powers.values
        correlations = (x @ (y - self._level).T[..., None])[..., 0]
        self._weights = _path(x @ x.mT, correlations, np.array(family.values, dtype=float))

    def predict(self, at: Floats) -> Floats:
        return self._powers.curves(self._level, self._weights, at)

    def powers(self) -> Floats:
        return self._powers.with_constant(self._level, self._weights)


def _path(gram: Floats, correlations: Floats, shares: Floats) -> Floats:
    """Lower λ from turn to turn, where a power joins or leaves (LARS): (sets, shares, powers).

    Between turns β = free - λ·drift, which each turn solves for afresh. A tie goes to the lowest
    power.
    """
    count, degree = correlations.shape
    weights = np.zeros((count, len(shares), degree))
    scale = np.abs(correlations).max(axis=1, initial=0)
    (sets,) = np.nonzero(scale > 1e-300)
    # High powers can agree to the last digit on a few points. A nudge keeps them apart.
    gram, correlations = (
        gram[sets] * (1 + 1e-15 * np.eye(degree)),
        correlations[sets] / scale[sets, None],
    )
    signs, now = np.zeros((len(sets), degree)), np.ones((len(sets), 1))
    for _ in range(TURNS_PER_POWER * degree):
        if not len(sets):
            break
        is_active = signs != 0
        system = np.where(is_active[:, None] & is_active[..., None], gram, np.eye(degree))
        solved = np.linalg.solve(system, np.stack([correlations * is_active, signs], axis=2))
        (free, drift), explained = solved.transpose(2, 0, 1), gram @ solved
        left = correlations - explained[..., 0]
        sides = np.sign(left)
        joins = ~is_active & (np.abs(left) > SPANNED * (1 + np.matvec(np.abs(gram), np.abs(free))))
        turns = np.abs(left) / np.maximum(1 - sides * explained[..., 1], 1e-300) * joins
        np.divide(free, drift, out=turns, where=signs * free < 0)
        turns = np.minimum(turns, now)
        following = turns.max(axis=1, keepdims=True)

        rows, models = np.nonzero((shares <= now) & (shares >= following))
        weights[sets[rows], models] = free[rows] - shares[models, None] * drift[rows]
        each, power = np.arange(len(sets)), (turns >= following * (1 - 1e-12)).argmax(axis=1)
        signs[each, power] = sides[each, power] * joins[each, power]
        now = following
        if not (goes_on := now[:, 0] > shares[-1]).all():
            sets, gram, correlations, signs, now = (
                values[goes_on] for values in (sets, gram, correlations, signs, now)
            )
    if len(sets):
        raise FloatingPointError("The lasso's path did not end.")
    return weights * scale[:, None, None]
