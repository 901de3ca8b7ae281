"""Integrate f against fits that are polynomials between points of their own, as splines are."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial import legendre

from ..arrays import Floats
from .holes import Function
from .piecewise import Piecewise
from .quadrature import gauss

CELL_DEGREE = 7
MISFIT = 1e-17  # of f's variance: what a cell's polynomial may leave of it


class PiecewiseRule(NamedTuple):
    """A `Quadrature` for each set. The first three are (nodes, pieces, sets)."""

    nodes: Floats
    weights: Floats
    target: Floats
    floor: Floats | float


class Cells(NamedTuple):
    """The range, cut into few stretches on each of which f is as good as a polynomial."""

    edges: Floats
    degree: int

    @classmethod
    def merging(cls, f: Function, pieces: Piecewise, breaks: Floats) -> "Cells":
        """From far finer pieces, whose values show any narrow feature."""
        fine, weights, values = pieces.nodes, pieces.weights, pieces.values
        allowed = MISFIT * np.vdot(weights, np.square(values))
        nodes = gauss(CELL_DEGREE + 1)[0][:, 0]
        to_series = np.linalg.inv(legendre.legvander(nodes, CELL_DEGREE))
        cuts = np.searchsorted(pieces.edges, np.union1d([-1, 1], breaks))
        while True:
            low, half = pieces.edges[cuts[:-1]], np.diff(pieces.edges[cuts]) / 2
            series = to_series @ f(low + np.outer(nodes + 1, half))
            cell = np.repeat(np.arange(len(low)), np.diff(cuts))
            places = (fine - low[cell]) / half[cell] - 1
            gaps = values - legendre.legval(places, series[:, None, cell], tensor=False)
            misfit = np.bincount(cell, (weights * np.square(gaps)).sum(axis=0))
            if not (is_rough := (misfit > allowed) & (np.diff(cuts) > 1)).any():
                return cls(pieces.edges[cuts], CELL_DEGREE)
            cuts = np.union1d(cuts, (cuts[:-1] + cuts[1:])[is_rough] // 2)

    def rule(self, f: Function, edges: Floats, degree: int) -> PiecewiseRule:
        """Exact for fits of this degree between `edges`, (pieces + 1, sets), from -1 to 1."""
        nodes, weights = _gauss_between(edges, degree)
        if len(self.edges) == 2 and self.degree <= degree:
            return PiecewiseRule(nodes, weights, f(nodes), 0.0)

        # Cut the pieces at f's own edges, and gather each piece's moments from its slivers.
        sets, widths = edges.shape[1], np.maximum(np.diff(edges, axis=0), 1e-300)
        cuts = np.vstack([edges, self.edges[1:-1, None].repeat(sets, axis=1)])
        order = cuts.argsort(axis=0, kind="stable")
        piece = (np.cumsum(order < len(edges), axis=0)[:-1] - 1).clip(0, len(widths) - 1)
        piece = piece * sets + np.arange(sets)
        fine, shares = _gauss_between(np.take_along_axis(cuts, order, 0), max(degree, self.degree))
        values = f(fine)
        basis = legendre.legvander(2 * (fine - edges.take(piece)) / widths.take(piece) - 1, degree)
        moments = np.einsum("qps,qpsk->kps", shares * values, basis)
        series = np.array([np.bincount(piece.ravel(), m.ravel(), widths.size) for m in moments])
        series = series * (4 * np.arange(degree + 1) + 2)[:, None] / widths.ravel()
        values = values - np.einsum("qpsk,kps->qps", basis, series.take(piece, axis=1))
        target = legendre.legvander(gauss(degree + 1)[0][:, 0], degree) @ series
        floor = np.einsum("qps,qps,qps->s", shares, values, values)
        return PiecewiseRule(nodes, weights, target.reshape(nodes.shape), floor)


def _gauss_between(edges: Floats, degree: int) -> tuple[Floats, Floats]:
    (nodes, weights), halves = gauss(degree + 1), np.diff(edges, axis=0) / 2
    return edges[:-1] + (nodes[..., None] + 1) * halves, weights[:, None, None] * halves
