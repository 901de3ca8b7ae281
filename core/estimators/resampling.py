"""Refit on parts of each training set. Every fold and resample is one more set in the block."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints, blocks
from ..learners import Family
from ..sampling.streams import Stream, generator


def k_fold(family: Family, t: Floats, y: Floats, folds: int, seed: int) -> tuple[Floats, Floats]:
    """The mean squared error of all held-out points, and its standard error over the folds."""
    n = len(t)
    parts = np.array_split(_shuffled(n, seed), min(folds, n))
    fold_means = []
    for size in dict.fromkeys(map(len, parts)):  # folds come in at most two sizes
        held = np.column_stack([part for part in parts if len(part) == size])
        for _, squares in _refit(family, t, y, _others(n, held), held):
            fold_means.append(squares.mean(axis=1))
    means = np.concatenate(fold_means, axis=1)
    shares = np.array([len(part) / n for part in parts])
    with np.errstate(over="ignore"):
        return shares @ means, means.std(axis=1, ddof=1) / np.sqrt(len(parts))


def hold_out(family: Family, t: Floats, y: Floats, share: float, seed: int) -> Floats:
    n = len(t)
    held = _shuffled(n, seed)[: min(max(1, round(share * n)), n - 1), None]
    ((_, squares),) = _refit(family, t, y, _others(n, held), held)
    return np.asarray(squares.mean(axis=(1, 2)))


def left_out_bootstrap(family: Family, t: Floats, y: Floats, resamples: int, seed: int) -> Floats:
    """Each point's mean squared error over the resamples that miss it, averaged over points."""
    n = len(t)
    drawn = generator(seed, Stream.BOOTSTRAP).integers(n, size=(resamples, n)).T
    missed = np.ones(drawn.shape)
    np.put_along_axis(missed, drawn, 0, axis=0)
    times = missed.sum(axis=1, keepdims=True)
    weights = missed / np.maximum(times, 1) / np.count_nonzero(times)
    everyone = np.broadcast_to(np.arange(n)[:, None], drawn.shape)
    total = np.zeros((len(family), t.shape[1]))
    for part, squares in _refit(family, t, y, drawn, everyone):
        total += np.einsum("mnrs,nr->ms", squares, weights[:, part])
    return total


def _shuffled(n: int, seed: int) -> Ints:
    return generator(seed, Stream.FOLDS).permutation(n)


def _others(n: int, held: Ints) -> Ints:
    kept = np.ones((n, held.shape[1]), dtype=bool)
    np.put_along_axis(kept, held, False, axis=0)
    return np.nonzero(kept.T)[1].reshape(held.shape[1], -1).T


def _refit(
    family: Family, t: Floats, y: Floats, kept: Ints, held: Ints
) -> Iterator[tuple[slice, Floats]]:
    """Fit each column of `kept` and score it on that column of `held`, a few columns at a time.

    The squared errors are (models, held points, columns, sets).
    """

    def gather(values: Floats, rows: Ints) -> Floats:
        return values[rows].reshape(len(rows), -1)

    for part in blocks(kept.shape[1], t.size * len(family)):
        train, test = kept[:, part], held[:, part]
        errors = family.fit(gather(t, train)).predict(gather(y, train), gather(t, test))
        errors -= gather(y, test)
        yield part, np.square(errors).reshape(len(family), *test.shape, -1)
