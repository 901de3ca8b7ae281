"""Training sets in order of x, for learners that work along the line. Here sets come first."""

import numpy as np

from ..arrays import Floats, Ints
from ..memo import lazy

TIE = 1e-11  # distances that differ by less are equal, whatever rounding did to a grid


class SortedSets:
    """A block of sets, each in order of x."""

    def __init__(self, t: Floats) -> None:
        n, sets = t.shape
        self.row = np.arange(sets)[:, None]
        self._order = np.argsort(t.T, axis=1, kind="stable") + n * self.row
        self.t = self.sort(t)

    def sort(self, values: Floats) -> Floats:
        """(points, sets) to (sets, sorted points)."""
        return values.T.ravel()[self._order]

    def unsort(self, values: Floats) -> Floats:
        """(models, sets, sorted points) to (models, points, sets)."""
        return values.reshape(len(values), -1).take(self._places, axis=1).swapaxes(1, 2)

    def ranks(self) -> Ints:
        """Each point's place in its sorted set: (points, sets)."""
        return (self._places - self.t.shape[1] * self.row).T

    @lazy
    def _places(self) -> Ints:
        places = np.empty(self._order.size, dtype=np.intp)
        places[self._order.ravel()] = np.arange(len(places))
        return places.reshape(self._order.shape)

    def step_at(self, edges: Floats, at: Floats, owners: Ints | None = None) -> Ints:
        """The step that holds each of `at`, as a flat index. An edge belongs to the lower step.

        `at` has a row for each set, or else `owners` is a column that names each row's set.
        """
        owners = self.row if owners is None else owners
        if not edges.size:
            return owners + np.zeros(at.shape[1], dtype=np.intp)
        # Lay the sets end to end, so that one search serves them all. `interp` looks beside its
        # last answer first, which makes it several times faster than `searchsorted` here.
        length = 2 * (max(np.abs(at).max(), np.abs(edges).max()) + 1)
        laid_out, ranks = (edges + length * self.row).ravel(), np.arange(edges.size, dtype=float)
        passed = np.interp(at + (length * owners - TIE), laid_out, ranks, right=edges.size)
        return np.ceil(passed, out=passed).astype(np.intp) + owners

    def handovers(self, k: int) -> Floats:
        """Where the window of the k nearest points moves on: halfway from point j to j + k."""
        return (self.t[:, :-k] + self.t[:, k:]) / 2

    def own_window(self, k: int) -> Ints:
        """Each point's window, as `step_at` gives it. It holds the point even among equal x."""
        n = self.t.shape[1]
        own = np.arange(n) + (n - k + 1) * self.row
        return np.clip(self.step_at(self.handovers(k), self.t), own - k + 1, own)
