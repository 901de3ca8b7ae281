"""k nearest neighbours: the mean y of the k points nearest in x. A tie goes to the lower x."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ..arrays import Floats
from ..sampling.importance import Batch
from ..sampling.weighted import Mean
from ..truth import Truth
from .linear import LinearLearner, Smoother
from .parameter import NEIGHBOURS, counts_down
from .sorted_sets import SortedSets
from .steps import running_sums, step_distance

MOST_MODELS = 14


class Neighbours(LinearLearner):
    title = "Nearest neighbours"
    suits_threads = True
    parameter = NEIGHBOURS
    follows_shifts = True
    extrapolates = False

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        return cls(counts_down(n, 1, MOST_MODELS))

    def points_needed(self, value: float) -> int:
        return int(value)

    def smoother(self, t: Floats) -> Smoother:
        return Windows(self, t)

    def mean_gain(self, n: int, is_grid: bool, batch: Batch, at: Floats | None) -> Mean:
        shares = 1 / np.array(self.values)
        if at is None:
            return Mean.exact(shares, paired=True)
        return Mean.exact(np.outer(shares, np.ones(len(at))))


class Windows(Smoother):
    """On a line the k nearest points are consecutive, so a fit is a moving average."""

    def __init__(self, family: Neighbours, t: Floats) -> None:
        super().__init__(family, t)
        self._ks = [int(k) for k in family.values]
        self._sets = SortedSets(t)

    def _means(self, y: Floats, extra: int = 0) -> Iterator[tuple[int, int, Floats]]:
        """Each defined model, its window's size, and the mean of each window: (sets, windows)."""
        ordered = self._sets.sort(y)
        sums = running_sums(ordered)
        for model, k in enumerate(self._ks):
            if (size := k + extra) <= len(y):
                means = (sums[:, size:] - sums[:, :-size]) / size if size > 1 else ordered
                yield model, size, means

    def _undefined(self, points: int) -> Floats:
        return np.full((len(self._ks), self.t.shape[1], points), np.nan)

    def predict(self, y: Floats, at: Floats) -> Floats:
        fits = self._undefined(len(at))
        for model, k, means in self._means(y):
            fits[model] = means.take(self._sets.step_at(self._sets.handovers(k), at.T))
        return fits.swapaxes(1, 2)

    def fitted(self, y: Floats) -> Floats:
        fits = self._undefined(len(y))
        for model, k, means in self._means(y):
            fits[model] = means.take(self._sets.own_window(k))
        return self._sets.unsort(fits)

    def left_out(self, y: Floats) -> Floats:
        # A point's k nearest others are its k + 1 nearest, less itself.
        residuals, ordered = self._undefined(len(y)), self._sets.sort(y)
        for model, size, means in self._means(y, extra=1):
            residuals[model] = (
                (ordered - means.take(self._sets.own_window(size))) * size / (size - 1)
            )
        return self._sets.unsort(residuals)

    def gain(self, at: Floats) -> Floats:
        ks = np.array(self._ks)
        shares = np.where(ks <= len(self.t), 1 / ks, np.nan)
        return np.broadcast_to(shares[:, None, None], (len(ks), len(at), self.t.shape[1]))

    def leverage(self) -> Floats:
        return self.gain(self.t)

    def df(self) -> Floats:
        return len(self.t) * self.gain(self.t[:1])[:, 0]

    spread_df = df

    def distance(self, y: Floats, truth: Truth) -> Floats:
        distances = self._undefined(1)[..., 0]
        for model, k, means in self._means(y):
            distances[model] = step_distance(self._sets.handovers(k), means, truth)
        return distances
