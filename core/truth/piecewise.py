"""Integrate any f over [-1, 1], on pieces that end at its breaks and shrink where it is rough."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import legendre, polynomial

from ..arrays import Floats
from ..memo import lazy
from .formula import FormulaError
from .singularities import Function

NODES, WEIGHTS = legendre.leggauss(5)
TO_POWERS = np.linalg.inv(polynomial.polyvander(NODES, len(NODES) - 1))
PROBES = np.array([-0.999999, -0.3, 0.999999])  # near the edges, where a spike is centred
TO_PROBES = polynomial.polyvander(PROBES, len(NODES) - 1) @ TO_POWERS
FIRST_EDGES = np.linspace(-1, 1, 1025)
MOST_PIECES = 20_000


@dataclass(frozen=True, eq=False)
class Piecewise:
    edges: Floats
    values: Floats  # f at each piece's nodes: (nodes, pieces)

    @classmethod
    def covering(cls, f: Function, breaks: Floats, resolution: float) -> "Piecewise":
        """Halve pieces until each holds f to eight digits, or as many as rounding leaves.

        `resolution` is the smallest step in t that changes x.
        """
        edges = np.union1d(FIRST_EDGES, breaks)
        fresh = np.ones(len(edges) - 1, dtype=bool)
        first = f(_spread(PROBES, edges))
        tolerance = 1e-8 * np.ptp(first) + 1e-14 * np.abs(first).max()
        while fresh.any():
            if len(edges) > MOST_PIECES:
                raise FormulaError("changes too fast on the range to be integrated accurately")
            widths = np.diff(edges)[fresh]
            values = f(_spread(NODES, edges)[:, fresh])
            misfit = np.abs(TO_PROBES @ values - f(_spread(PROBES, edges)[:, fresh])).max(axis=0)
            rounding = 16 * resolution * np.ptp(values, axis=0) / widths
            rough = (misfit > tolerance + rounding) & (widths > 1e-12)
            middles = (edges[:-1][fresh] + widths / 2)[rough]
            edges = np.union1d(edges, middles)
            is_new = np.isin(edges, middles)
            fresh = is_new[:-1] | is_new[1:]
        return cls(edges, f(_spread(NODES, edges)))

    @property
    def nodes(self) -> Floats:
        return _spread(NODES, self.edges)

    @property
    def weights(self) -> Floats:
        """They add up to 1, so a weighted sum is a mean over uniform X."""
        return np.outer(WEIGHTS / 4, np.diff(self.edges))

    def integral(self, t: Floats) -> Floats:
        """The integral of f from -1 to t."""
        piece = np.searchsorted(self.edges[1:-1], t)
        start, scale, *powers = self._antiderivatives
        within = (t - start[piece]) * scale[piece] - 1
        total: Floats = powers[-1][piece]
        for power in powers[-2::-1]:
            total *= within
            total += power[piece]
        return total

    @lazy
    def _antiderivatives(self) -> Floats:
        halves = np.diff(self.edges) / 2
        powers = polynomial.polyint(TO_POWERS @ self.values, lbnd=-1) * halves
        powers[0, 1:] += np.cumsum(powers.sum(axis=0))[:-1]
        return np.vstack([self.edges[:-1], 1 / halves, powers])


def _spread(points: Floats, edges: Floats) -> Floats:
    """The same points of [-1, 1] placed in every piece."""
    return edges[:-1] + np.outer((points + 1) / 2, np.diff(edges))
