"""Bias and variance of any model with `fit` and `predict`, such as scikit-learn's."""

import copy
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..sampling.draws import BATCH
from ..settings import Settings

if TYPE_CHECKING:
    import pandas as pd

CELLS = 1024  # in each of which a fit is taken to be straight
SETS_PER_TASK = 25  # fixed, so that the result does not depend on the number of cores


class Task(NamedTuple):
    """Training sets, (sets, n), and evenly weighted nodes where a fit should meet `target`."""

    x: Floats
    y: Floats
    signal: Floats
    nodes: Floats
    target: Floats


class Tally(NamedTuple):
    errors: Floats  # (3, sets)
    mean: Floats  # of the fits' misses, at each node
    scatter: float  # their summed squared distance from it

    def merged(self, other: "Tally") -> "Tally":
        ours, theirs, gap = self.errors.shape[1], other.errors.shape[1], other.mean - self.mean
        share = theirs / (ours + theirs)
        scatter = self.scatter + other.scatter + ours * share * np.mean(np.square(gap))
        return Tally(np.hstack([self.errors, other.errors]), self.mean + share * gap, scatter)


def decompose(
    estimators: Mapping[str, Any],
    settings: Settings,
    n_jobs: int | None = None,
    progress: bool = True,
) -> "pd.DataFrame":
    """One row an estimator: its average errors over the settings' B sets, and their parts.

    Each set is fitted by a fresh copy, with X of shape (n, 1). `n_jobs` is joblib's.
    """
    import pandas as pd  # all three are slow to import
    from joblib import Parallel, delayed
    from tqdm.auto import tqdm

    _check(estimators, settings)
    floor, rows = settings.truth.quadrature(1, CELLS).floor, []
    total = settings.B * len(estimators)
    with tqdm(total=total, unit=" fits", delay=0.5, leave=False, disable=not progress) as bar:

        def counted(tally: Tally) -> Tally:
            bar.update(tally.errors.shape[1])
            return tally

        for name, estimator in estimators.items():
            jobs = (delayed(_tally)(name, estimator, task) for task in _tasks(settings))
            tallies = Parallel(n_jobs, return_as="generator")(jobs)
            tally = reduce(Tally.merged, map(counted, tallies))
            rows.append({"model": name} | _summary(tally, settings.sigma2, floor))
    return pd.DataFrame(rows)


def _check(estimators: Mapping[str, Any], settings: Settings) -> None:
    if not (isinstance(estimators, Mapping) and estimators):
        raise ValueError('estimators must map names to models, as in {"forest": model}.')
    for name, estimator in estimators.items():
        if isinstance(estimator, type):
            raise ValueError(f"{name!r} is a class. Give an instance: {estimator.__name__}().")
        if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
            raise ValueError(f"{name!r} must have fit(X, y) and predict(X).")
    if settings.B < 2:
        raise ValueError("B must be at least 2 to tell bias from variance; got 1.")


def _tasks(settings: Settings) -> Iterator[Task]:
    span, rule = settings.span, settings.truth.quadrature(1, CELLS)
    nodes, target = span.to_x(rule.nodes[:, 0]), rule.target[:, 0]
    for first in range(0, settings.B, BATCH):
        t, noise = settings.sampler.batch(first // BATCH).only(slice(settings.B - first))
        x, signal = span.to_x(t).T, settings.truth(t).T
        y = signal + noise.T
        for start in range(0, len(x), SETS_PER_TASK):
            part = slice(start, start + SETS_PER_TASK)
            yield Task(x[part], y[part], signal[part], nodes, target)


def _tally(name: str, estimator: Any, task: Task) -> Tally:
    pairs = zip(task.x, task.y, strict=True)
    fits = np.array([_predictions(name, estimator, x, y, task.nodes) for x, y in pairs])
    fitted, curves = np.hsplit(fits, [task.x.shape[1]])
    misses = curves - task.target
    errors = [
        np.square(gaps).mean(axis=1) for gaps in (fitted - task.y, fitted - task.signal, misses)
    ]
    return Tally(np.array(errors), misses.mean(axis=0), len(misses) * misses.var(axis=0).mean())


def _predictions(name: str, estimator: Any, x: Floats, y: Floats, nodes: Floats) -> Floats:
    # scikit-learn's own copy also forgets an earlier fit, which a warm start would go on from.
    model = getattr(estimator, "__sklearn_clone__", lambda: copy.deepcopy(estimator))()
    at = np.r_[x, nodes][:, None]
    try:
        model.fit(x[:, None].copy(), y.copy())
        values = np.asarray(model.predict(at), dtype=float).ravel()
    except Exception as error:
        error.add_note(f"That came from the estimator {name!r}, with n = {len(x)}.")
        raise
    if len(values) != len(at) or not np.isfinite(values).all():
        raise ValueError(f"{name!r} must predict one finite number for each row of X.")
    return values


def _summary(tally: Tally, sigma2: float, floor: float) -> dict[str, float]:
    train, misfit, distance = tally.errors.mean(axis=1) + np.array([0, 0, floor])
    sets = tally.errors.shape[1]
    # The mean of B fits strays from the true mean fit by variance/B, which is not bias. Dividing
    # by B - 1 moves just that much from one part to the other.
    variance = min(tally.scatter / (sets - 1), distance)
    return {
        "train": train,
        "in_sample": sigma2 + misfit,
        "test": sigma2 + distance,
        "noise": sigma2,
        "bias2": distance - variance,
        "variance": variance,
        "test_se": tally.errors[2].std(ddof=1) / np.sqrt(sets),
    }
