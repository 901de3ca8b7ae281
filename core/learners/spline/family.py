"""The cubic smoothing spline: minimise Σ(y - g)² + λ∫g″(t)² dt. Its ends are straight."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from ...arrays import Bools, Floats
from ...memo import lazy, memo
from ...sampling.draws import Sampler
from ...truth import Truth
from ..contract import too_few_to_tame
from ..linear import LinearLearner, Smoother
from ..parameter import PENALTY, half_decades
from .sweeps import Sweeps

STEPS = 15
TYPICAL_POINTS = 4000  # in all the sets from which a label's df is found


@dataclass(frozen=True)
class Splines(LinearLearner):
    points: int | Floats | None = field(default=None, compare=False)  # that the names are for

    title = "Smoothing spline"
    parameter = PENALTY._replace(
        accepts=lambda penalty: 1e-12 <= penalty <= 1e12, allowed="penalties from 1e-12 to 1e12"
    )
    follows_shifts = True
    most_points = 10_000

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        """From nearly a line, which takes a penalty of about n/3."""
        return cls(half_decades(max(1, round(np.log10(n / 3))), STEPS))

    def points_needed(self, value: float) -> int:
        return 2

    def tail_degree(self, value: float, n: int) -> int:
        return max(1, n // 5) if value * n**3 < 30 else 1  # it then bends between neighbours

    def unbounded(self, n: int, smoothness: float) -> Bools:
        """Any penalty makes the fit to a tight cluster a straight line."""
        return too_few_to_tame(n, np.ones(len(self)), smoothness)

    def effort(self, n: int, truth: Truth) -> float:
        return 1.6 + (60 + len(truth.cells.edges) * truth.terms) / n

    def smoother(self, t: Floats) -> Smoother:
        return Sweeps(self, t)

    def labelled(self, points: int | Floats) -> Self:
        return replace(self, points=points)

    @lazy
    def _df_labels(self) -> tuple[str, ...]:
        """People know a spline by its df. There are none if df would not tell the models apart."""
        if self.points is None:
            return ()
        if isinstance(self.points, int):
            dfs = _typical_df(self.values, self.points)
        else:
            dfs = self.smoother(self.points).df()[:, 0]
        spellings = (tuple(f"{df:.{int(df < few)}f}" for df in dfs) for few in (3.5, np.inf))
        return next((labels for labels in spellings if len(set(labels)) == len(self)), ())

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple(f"df ≈ {label}" for label in self._df_labels) or super().names

    @property
    def ticks(self) -> tuple[str, ...]:
        return self._df_labels or super().ticks

    @property
    def axis_label(self) -> str:
        return "Degrees of freedom, few to many" if self._df_labels else super().axis_label


@memo(megabytes=1)
def _typical_df(penalties: tuple[float, ...], n: int) -> Floats:
    sets = Sampler(seed=0, n=n, sigma2=0, is_grid=False).batch(0).only(slice(TYPICAL_POINTS // n))
    return Splines(penalties).smoother(sets.t).df().mean(axis=1)
