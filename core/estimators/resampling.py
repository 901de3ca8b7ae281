"""Refit on parts of each training set. Every fold and resample is one more set in the block."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, blocks
from ..budget import Budget
from ..learners import Fits
from ..sampling.streams import Stream, generator
from ..truth import FLAT


class Resampler(NamedTuple):
    """If the budget runs out, an estimate comes from the folds or resamples done so far."""

    fits: Fits  # to the whole sets
    seed: int
    budget: Budget
    key: Hashable  # stands for the sets and the seed; with None, nothing is remembered
    split: int = 0  # which of the seed's random splits into folds

    def folds(self, count: int) -> list[Ints]:
        """The points that each holds out."""
        return np.array_split(self._shuffled(), min(count, len(self.fits.t)))

    def k_fold(self, folds: int) -> tuple[Floats, Floats]:
        """The mean squared error of all held-out points, and its standard error over the folds."""
        n = len(self.fits.t)
        parts = self.folds(folds)
        groups: list[Ints] = []  # the points held out, one fold a column
        for size in dict.fromkeys(map(len, parts)):  # folds come in at most two sizes
            held = np.array([part for part in parts if len(part) == size]).T
            groups += [held[:, part] for part in self._blocks(held.shape[1])]

        def fold_means(index: int) -> Floats:
            return self._refit(_others(n, groups[index]), groups[index]).mean(axis=1)

        steps = self.budget.steps(self._key("folds", folds), fold_means, len(groups))
        means = np.concatenate(list(steps), axis=1)
        sizes = np.array([len(part) for part in parts[: means.shape[1]]])
        with np.errstate(over="ignore"):
            se = means.std(axis=1) / np.sqrt(max(1, len(sizes) - 1))
            return sizes / sizes.sum() @ means, se

    def hold_out(self, share: float) -> Floats:
        n = len(self.fits.t)
        held = self._shuffled()[: min(max(1, round(share * n)), n - 1), None]
        return self._refit(_others(n, held), held).mean(axis=(1, 2))

    def bootstrap(self, resamples: int) -> Floats:
        """Each point's mean squared error over the resamples that miss it, averaged over points."""
        n = len(self.fits.t)
        drawn = generator(self.seed, Stream.BOOTSTRAP).integers(n, size=(resamples, n)).T
        missed = np.ones(drawn.shape)
        np.put_along_axis(missed, drawn, 0, axis=0)
        weights = missed / np.maximum(missed.sum(axis=1, keepdims=True), 1)
        everyone, parts = (
            np.broadcast_to(np.arange(n)[:, None], drawn.shape),
            self._blocks(resamples),
        )

        def total(index: int) -> Floats:
            squares = self._refit(drawn[:, parts[index]], everyone[:, parts[index]])
            return np.einsum("mnrs,nr->ms", squares, weights[:, parts[index]])

        totals = list(self.budget.steps(self._key("bootstrap"), total, len(parts)))
        return np.sum(totals, axis=0) / weights[:, : parts[len(totals) - 1].stop].sum()

    def _key(self, *parts: Hashable) -> Hashable:
        return None if self.key is None else (self.key, self.split, *parts)

    def _shuffled(self) -> Ints:
        return generator(self.seed, Stream.FOLDS, self.split).permutation(len(self.fits.t))

    def _blocks(self, refits: int) -> list[slice]:
        family, t = self.fits.family, self.fits.t
        return blocks(refits, t.size * len(family) * family.effort(len(t), FLAT))

    def _refit(self, kept: Ints, held: Ints) -> Floats:
        """Fit each column of `kept` and score it on that column of `held`.

        The squared errors are (models, held points, columns, sets).
        """

        def gather(values: Floats, rows: Ints) -> Floats:
            return values[rows].reshape(len(rows), -1)

        family, t, y = self.fits.family, self.fits.t, self.fits.y
        errors = family.fit(gather(t, kept), gather(y, kept)).predict(gather(t, held))
        errors -= gather(y, held)
        return np.square(errors).reshape(len(family), *held.shape, -1)


def _others(n: int, held: Ints) -> Ints:
    kept = np.ones((n, held.shape[1]), dtype=bool)
    np.put_along_axis(kept, held, False, axis=0)
    return np.nonzero(kept.T)[1].reshape(held.shape[1], -1).T
