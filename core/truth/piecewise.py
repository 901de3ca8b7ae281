"""Integrate any f over [-1, 1], on pieces that end at its breaks and shrink where it is rough."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import legendre, polynomial

from ..arrays import Floats, Ints
from ..memo import lazy
from .holes import Function
from .quadrature import Quadrature, gauss
from .vocabulary import FormulaError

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
        return cls.on(f, edges)

    @classmethod
    def on(cls, f: Function, edges: Floats) -> "Piecewise":
        return cls(edges, f(_spread(NODES, edges)))

    @property
    def nodes(self) -> Floats:
        return _spread(NODES, self.edges)

    @property
    def weights(self) -> Floats:
        """They add up to 1, so a weighted sum is a mean over uniform X."""
        return np.outer(WEIGHTS / 4, np.diff(self.edges))

    def projected(self, degree: int, cells: int) -> Quadrature:
        """A rule whose target is f's best polynomial in each cell, and whose floor is the rest.

        `cells` is a power of two, so that no piece lies in two of them.
        """
        weights, values = self.weights.ravel(), self.values.ravel()
        places = (self.nodes.ravel() + 1) * cells / 2
        cell = np.minimum(places.astype(np.intp), cells - 1)
        basis = legendre.legvander(2 * (places - cell) - 1, degree).T
        moments = np.array([np.bincount(cell, weights * values * row, cells) for row in basis])
        best = cells * moments * (2 * np.arange(degree + 1) + 1)[:, None]
        floor = float(weights @ np.square(values - np.einsum("kn,kn->n", basis, best[:, cell])))
        within, shares = gauss(degree + 1)
        nodes = _spread(within[:, 0], np.linspace(-1, 1, cells + 1)).reshape(-1, 1)
        target = (legendre.legvander(within[:, 0], degree) @ best).reshape(-1, 1)
        return Quadrature(nodes, shares.repeat(cells) / cells, target, floor)

    def integral(self, t: Floats) -> Floats:
        """The integral of f from -1 to t."""
        piece = self._whole_pieces.take(((t + 1) * (len(FIRST_EDGES) // 2)).astype(np.intp))
        if (is_split := piece < 0).any():
            piece[is_split] = np.searchsorted(self.edges[1:-1], t[is_split])
        start, scale, *powers = self._antiderivatives
        within = (t - start.take(piece)) * scale.take(piece) - 1
        total: Floats = powers[-1].take(piece)
        for power in powers[-2::-1]:
            total *= within
            total += power.take(piece)
        return total

    @lazy
    def _whole_pieces(self) -> Ints:
        """Each first piece's place now, or -1 if it was split. It saves most of the searching."""
        places = np.searchsorted(self.edges, FIRST_EDGES)
        return np.r_[np.where(np.diff(places) == 1, places[:-1], -1), places[-1] - 1]

    @lazy
    def _antiderivatives(self) -> Floats:
        halves = np.diff(self.edges) / 2
        powers = polynomial.polyint(TO_POWERS @ self.values, lbnd=-1) * halves
        powers[0, 1:] += np.cumsum(powers.sum(axis=0))[:-1]
        return np.vstack([self.edges[:-1], 1 / halves, powers])


def _spread(points: Floats, edges: Floats) -> Floats:
    """The same points of [-1, 1] placed in every piece."""
    return edges[:-1] + np.outer((points + 1) / 2, np.diff(edges))
