"""Shortcuts for a learner whose fits are linear in y.

Such a fit is f̂(x) = s(x)·y, where the weights s(x) depend on the training x alone. The noise then
integrates out of every expectation, df is a trace, and leaving a point out needs no refit.
"""

from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Floats, blocks
from ..sampling.draws import Sets
from ..sampling.importance import Batch, WeightedSets, nodes_near_the_ends, weighted_sets
from ..sampling.weighted import Mean
from ..truth import FLAT, Truth
from .contract import CELL_DEGREE, CELLS, Errors, Fits, Learner


class LinearLearner(Learner):
    @abstractmethod
    def smoother(self, t: Floats) -> "Smoother": ...

    def fit(self, t: Floats, y: Floats) -> "LinearFits":
        return LinearFits(self.smoother(t), y)

    def measure(self, truth: Truth, sets: Sets) -> tuple[Errors, Floats]:
        smoother = self.smoother(sets.t)
        return smoother.errors(truth, sets.noise), smoother.df()

    def mean_gain(self, n: int, is_grid: bool, batch: Batch, at: Floats | None) -> Mean:
        """E‖s‖², the variance that unit noise adds: at each position, or else over uniform X."""
        sets = weighted_sets(n, batch, is_grid=is_grid, is_stretched=self.extrapolates)
        if at is not None:
            return sets.weights.mean(self._gains(sets, at[:, None]))
        if (rule := self.exact_rule(FLAT)) or is_grid:
            rule = rule or FLAT.quadrature(CELL_DEGREE, max(CELLS, 2 << n.bit_length()))
            return sets.weights.mean(rule.weights @ self._gains(sets, rule.nodes), paired=True)
        # Each set has random nodes of its own, so their error is part of the sets' scatter.
        nodes, shares = nodes_near_the_ends(batch)
        return sets.weights.mean((shares * self._gains(sets, nodes)).sum(axis=1), paired=True)

    def _gains(self, sets: WeightedSets, at: Floats) -> Floats:
        n, draws = sets.t.shape
        gains = [
            self.smoother(sets.t[:, part]).gain(at[:, part] if at.shape[1] > 1 else at)
            for part in blocks(draws, max(n, len(at)) * len(self) * self.effort(n, FLAT))
        ]
        return np.concatenate(gains, axis=2)


class Smoother(ABC):
    """The weights s for the points `t`, (n, sets), of a block of training sets."""

    def __init__(self, family: LinearLearner, t: Floats) -> None:
        self.family, self.t = family, t

    @abstractmethod
    def predict(self, y: Floats, at: Floats) -> Floats: ...

    @abstractmethod
    def gain(self, at: Floats) -> Floats:
        """‖s(at)‖², the variance that noise of variance 1 gives to each prediction."""

    @abstractmethod
    def leverage(self) -> Floats:
        """Each point's weight in its own fitted value: (models, n, sets)."""

    def fitted(self, y: Floats) -> Floats:
        return self.predict(y, self.t)

    def distance(self, y: Floats, truth: Truth) -> Floats:
        return Fits.distance(LinearFits(self, y), truth)

    def powers(self, y: Floats) -> Floats | None:
        return None

    def df(self) -> Floats:
        """tr S, the effective degrees of freedom, where S maps y to the fitted values."""
        return self.leverage().sum(axis=1)

    def spread_df(self) -> Floats:
        """tr SSᵀ."""
        return self.gain(self.t).sum(axis=1)

    def bias(self, truth: Truth, at: Floats) -> Floats:
        """The fit to noiseless f, minus f."""
        return self.predict(truth(self.t), at) - truth(at)

    def errors(self, truth: Truth, noise: Floats | None) -> Errors:
        """The errors of the fits to f + noise, before σ² is added to the last two."""
        signal = truth(self.t)
        return LinearFits(self, signal if noise is None else signal + noise).errors(truth, signal)

    @property
    def has_shortcut(self) -> bool:
        """Whether `left_out` gets by with few refits, or none."""
        return True

    def left_out(self, y: Floats) -> Floats:
        """Each point's residual from the fit to all the others: (models, n, sets)."""
        slack = 1 - self.leverage()
        shaky = slack < 1e-5
        residuals: Floats = (y - self.fitted(y)) / np.where(shaky, np.nan, slack)
        # Near leverage 1 the shortcut divides rounding by rounding, so refit those few.
        points, sets = np.nonzero(shaky.any(axis=0))
        others = np.arange(len(y) - 1)[:, None]
        for part in blocks(len(points), len(y) * len(self.family)):
            i, s = points[part], sets[part]
            kept = others + (others >= i)
            refit = self.family.fit(self.t[kept, s], y[kept, s]).predict(self.t[i, s][None])
            residuals[:, i, s] = y[i, s] - refit[:, 0]
        return residuals


class LinearFits(Fits):
    """A smoother, applied to one y."""

    def __init__(self, smoother: Smoother, y: Floats) -> None:
        super().__init__(smoother.family, smoother.t, y)
        self.smoother = smoother

    def predict(self, at: Floats) -> Floats:
        return self.smoother.predict(self.y, at)

    def fitted(self) -> Floats:
        return self.smoother.fitted(self.y)

    def powers(self) -> Floats | None:
        return self.smoother.powers(self.y)

    def distance(self, truth: Truth) -> Floats:
        return self.smoother.distance(self.y, truth)
