"""A regression tree, grown best split first. It cuts midway between two points."""

from typing import Any, Self

import numpy as np

from ..arrays import Bools, Floats, Ints
from .contract import Fits, Learner
from .parameter import COUNT, Parameter, is_count
from .steps import StepFits, Steps, running_sums

LEAVES = (1, 2, 3, 4, 5, 6, 8, 10, 12, *(size << i for i in range(3, 10) for size in (2, 3)))
NEARLY = 1 - 1e-10  # a gain this close to the best ties with it, and the first of them wins


class Trees(Learner):
    title = "Tree"
    parameter = Parameter(
        "leaves",
        "Leaves, few to many",
        lambda leaves: "1 leaf" if leaves == 1 else f"{leaves} leaves",
        np.log10,
        is_count,
        COUNT,
    )
    follows_shifts = True
    extrapolates = False

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        """The best count grows like the cube root of n, so 6√n is well past it."""
        return cls(tuple(leaves for leaves in LEAVES if leaves <= min(n, 6 * np.sqrt(n))))

    def fitted_numbers(self, value: float) -> int | None:
        return int(value)

    def fit(self, t: Floats, y: Floats) -> Fits:
        return GrownTrees(self, t, y)


class GrownTrees(StepFits):
    """On a line a leaf is a run of sorted points, so a tree is a list of cuts.

    Cut j lies before point j. A smaller tree is the first cuts of a larger one.
    """

    def __init__(self, family: Learner, t: Floats, y: Floats) -> None:
        super().__init__(family, t, y)
        sorted_t, n = self.sets.t, len(t)
        sums = running_sums(self.sets.sort(y))
        # The edge at each cut. Cut n stands for none, where a tree has run out of distinct x.
        edges = np.empty_like(sums)
        edges[:, 1:-1], edges[:, -1] = self.sets.handovers(1), sorted_t[:, -1]
        can_cut = np.zeros(sums.shape, dtype=bool)
        can_cut[:, 1:-1] = np.diff(sorted_t) > 0
        cuts = _grow(sums, can_cut, min(int(max(family.values)), n))

        self.steps, self._sizes = [], []
        for leaves in family.values:
            ends = np.sort(cuts[:, : int(leaves) + 1], axis=1)
            flat, sizes = ends + (n + 1) * self.sets.row, np.diff(ends)
            heights = np.diff(sums.take(flat)) / np.maximum(sizes, 1)
            if not sizes.all():  # an empty leaf continues the last real one
                last = np.take_along_axis(heights, (sizes > 0).sum(1, keepdims=True) - 1, axis=1)
                heights = np.where(sizes > 0, heights, last)
            self.steps.append(Steps(edges.take(flat[:, 1:-1]), heights))
            self._sizes.append(sizes.ravel())

    def fitted(self) -> Floats:
        fits = [np.repeat(s.heights, z) for s, z in zip(self.steps, self._sizes, strict=True)]
        return self.sets.unsort(np.reshape(fits, (len(fits), *self.sets.t.shape)))


def _grow(sums: Floats, can_cut: Bools, leaves: int) -> Ints:
    """Each set's two ends, and then its cuts in the order that they are made."""
    sets, n = len(sums), sums.shape[1] - 1
    each, origin = np.arange(sets), (n + 1) * np.arange(sets)
    cuts = np.full((leaves + 1, sets), n)
    cuts[0] = 0
    # Each leaf's ends and best cut, as flat indices into `sums`, and what that cut gains.
    low, high, best = np.zeros((3, leaves, sets), dtype=np.intp)
    gain = np.zeros((leaves, sets))
    low[0], high[0] = origin, origin + n
    best[0], gain[0] = _best_cuts(sums, can_cut, low[0], high[0])
    for new in range(1, leaves):
        most = gain[:new].max(axis=0)
        leaf = (gain[:new] >= most * NEARLY).argmax(axis=0)
        start, cut, stop = low[leaf, each], best[leaf, each], high[leaf, each]
        cuts[new + 1] = np.where(most > 0, cut - origin, n)
        cut = np.where(most > 0, cut, start)  # which leaves a finished tree as it is
        high[leaf, each], low[new], high[new] = cut, cut, stop
        places, gains = _best_cuts(sums, can_cut, np.hstack([start, cut]), np.hstack([cut, stop]))
        best[leaf, each], best[new] = places[:sets], places[sets:]
        gain[leaf, each], gain[new] = gains[:sets], gains[sets:]
    return cuts.T


def _best_cuts(sums: Floats, can_cut: Bools, low: Ints, high: Ints) -> tuple[Ints, Floats]:
    """Each leaf's best cut, and by how much it lowers the sum of squares.

    All the leaves' candidates are laid end to end, so the work follows their real sizes.
    """
    sizes = high - low
    counts = np.maximum(sizes - 1, 1)
    starts = np.cumsum(counts) - counts
    leaf = np.repeat(np.arange(len(low)), counts)
    left = np.arange(1, len(leaf) + 1) - starts[leaf]
    place, size, before = np.minimum(low[leaf] + left, sums.size - 1), sizes[leaf], sums.take(low)
    mean = (sums.take(high) - before) / np.maximum(sizes, 1)
    excess = sums.take(place) - before[leaf] - left * mean[leaf]
    gains = excess * excess * size / np.maximum(left * (size - left), 1)
    gains *= can_cut.take(place) & (size > 1)
    most = np.maximum.reduceat(gains, starts)
    winners = np.flatnonzero(gains >= (most * NEARLY)[leaf])
    return place[winners[np.searchsorted(winners, starts)]], most
