"""k nearest neighbours: the mean y of the k points nearest in x. A tie goes to the lower x."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Ints
from ..memo import lazy
from ..truth import Quadrature, SeriesTruth, Truth
from .contract import Family, Smoother

MOST_STEPS = 14
CELLS = 32
TIE = 1e-11  # distances that differ by less are equal, whatever rounding did to a grid


@dataclass(frozen=True)
class Neighbours(Family):
    most: int

    title = "Nearest neighbours"
    parameter = "k"
    axis_label = "Neighbours k, many to few"
    uses_degree = False

    @classmethod
    def sized(cls, n: int, max_degree: int) -> Self:
        return cls(n)

    @lazy
    def steps(self) -> tuple[int, ...]:
        """From n down to 1: every small k, then in even ratios."""
        count = min(self.most, MOST_STEPS)
        ks = [1]
        for left in range(count - 1, 0, -1):
            ks.append(max(ks[-1] + 1, round(ks[-1] * (self.most / ks[-1]) ** (1 / left))))
        return tuple(reversed(ks))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"k = {k}" for k in self.steps)

    def fit(self, t: Floats) -> Smoother:
        return Windows(self, t)

    def quadrature(self, truth: Truth) -> Quadrature:
        # The mean fit is smooth, and strays from f within about k/n of an end or a break.
        near = np.add.outer(
            np.r_[-1, 1, truth.breaks[:4]], np.outer([-1, 1], 2.5 ** -np.arange(4, 9))
        )
        edges = np.unique(
            np.r_[np.linspace(-1, 1, CELLS + 1), truth.breaks, near.ravel()].clip(-1, 1)
        )
        halves = np.diff(edges)[:, None] / 2
        nodes = (edges[:-1, None] + halves * (1 + np.array([-1, 1]) / np.sqrt(3))).reshape(-1, 1)
        return Quadrature(nodes, halves.repeat(2) / 2, truth.shape(nodes), 0.0)

    def seconds_per_set(self, n: int, truth: Truth | None = None) -> float:
        integral = 8 + 2 * truth.degree if isinstance(truth, SeriesTruth) else 40
        return 1e-9 * n * (50 + len(self) * (19 + integral))


class Windows(Smoother):
    """On a line the k nearest points are consecutive, so a fit is a moving average.

    The window that starts at point j gives way to the next halfway between points j and j + k.
    Inside, sets come first and their points are sorted.
    """

    def __init__(self, family: Neighbours, t: Floats) -> None:
        super().__init__(family, t)
        self._ks = family.steps
        n, sets = t.shape
        self._row = np.arange(sets)[:, None]
        self._order = np.argsort(t.T, axis=1, kind="stable") + n * self._row
        self._sorted = t.T.ravel()[self._order]

    def _sort(self, y: Floats) -> Floats:
        return y.T.ravel()[self._order]

    def _unsort(self, values: Floats) -> Floats:
        """(models, sets, sorted points) to (models, points, sets)."""
        rank = np.empty(self._order.size, dtype=np.intp)
        rank[self._order.ravel()] = np.arange(len(rank))
        unsorted = values.reshape(len(values), -1).take(rank, axis=1)
        return unsorted.reshape(values.shape).swapaxes(1, 2)

    def _means(self, y: Floats, extra: int = 0) -> Iterator[tuple[int, int, Floats]]:
        """Each defined model, its window's size, and the mean of each window: (sets, windows)."""
        ordered = self._sort(y)
        sums = np.zeros((len(ordered), len(y) + 1))
        np.cumsum(ordered, axis=1, out=sums[:, 1:])
        for model, k in enumerate(self._ks):
            if (size := k + extra) <= len(y):
                yield (
                    model,
                    size,
                    (sums[:, size:] - sums[:, :-size]) / size if size > 1 else ordered,
                )

    def _handovers(self, k: int) -> Floats:
        return (self._sorted[:, :-k] + self._sorted[:, k:]) / 2

    def _window(self, k: int, at: Floats) -> Ints:
        """The window nearest to each of `at`, (sets, points), as a flat index into the means."""
        # Lay the sets end to end, so that one search serves them all.
        shift = 2 * (max(np.abs(at).max(), np.abs(self._sorted).max()) + 1) * self._row
        passed = np.searchsorted((self._handovers(k) + shift).ravel(), at + (shift - TIE))
        return passed + self._row

    def _own_window(self, k: int) -> Ints:
        """Each training point's window, which holds the point itself even among equal x."""
        n = len(self.t)
        own = np.arange(n) + (n - k + 1) * self._row
        return np.clip(self._window(k, self._sorted), own - k + 1, own)

    def _undefined(self, points: int) -> Floats:
        return np.full((len(self._ks), len(self._row), points), np.nan)

    def predict(self, y: Floats, at: Floats) -> Floats:
        fits = self._undefined(len(at))
        for model, k, means in self._means(y):
            fits[model] = means.take(self._window(k, at.T))
        return fits.swapaxes(1, 2)

    def fitted(self, y: Floats) -> Floats:
        fits = self._undefined(len(y))
        for model, k, means in self._means(y):
            fits[model] = means.take(self._own_window(k))
        return self._unsort(fits)

    def left_out(self, y: Floats) -> Floats:
        # A point's k nearest others are its k + 1 nearest, less itself.
        residuals, ordered = self._undefined(len(y)), self._sort(y)
        for model, size, means in self._means(y, extra=1):
            residuals[model] = (ordered - means.take(self._own_window(size))) * size / (size - 1)
        return self._unsort(residuals)

    def gain(self, at: Floats) -> Floats:
        ks = np.array(self._ks)
        shares = np.where(ks <= len(self.t), 1 / ks, np.nan)
        return np.broadcast_to(shares[:, None, None], (len(ks), len(at), len(self._row)))

    def leverage(self) -> Floats:
        return self.gain(self.t)

    def distance(self, y: Floats, truth: Truth) -> Floats:
        """Exact, step by step: ∫(f - c)² = ∫f² - 2c∫f + c²·width."""
        distances = self._undefined(1)[..., 0]
        for model, k, means in self._means(y):
            edges = np.empty((len(means), means.shape[1] + 1))
            edges[:, 0], edges[:, -1] = -1, 1
            np.clip(self._handovers(k), -1, 1, out=edges[:, 1:-1])
            excess = means * np.diff(edges) - 2 * np.diff(truth.integral(edges))
            distances[model] = truth.variance + np.einsum("sw,sw->s", means, excess) / 2
        return np.maximum(distances, 0)
