"""The experiment: fit every model to B training sets, and measure each fit's three errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..learners import Errors, Smoother
from ..memo import lazy
from ..sampling.draws import draw_blocks, draw_set
from ..settings import Settings
from ..settings.problem import Problem
from ..tables import model_table
from .points import checked_points

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Run:
    """The conditional errors of every set and model, each a read-only (B, models) array."""

    settings: Settings
    train: Floats
    in_sample: Floats
    test: Floats
    df: Floats  # each model's effective degrees of freedom, averaged over the sets

    def training_set(self, index: int) -> tuple[Floats, Floats]:
        """The x and y of one training set, counting from 0."""
        if not 0 <= index < self.settings.B:
            raise ValueError(f"index must be from 0 to {self.settings.B - 1:,}; got {index}.")
        t, noise = draw_set(self.settings, index)
        return self.settings.span.to_x(t[:, 0]), (self.settings.truth(t) + noise)[:, 0]

    @lazy
    def average(self) -> Errors:
        return Errors(*(errors.mean(axis=0) for errors in (self.train, self.in_sample, self.test)))

    @lazy
    def median_test(self) -> Floats:
        # One model at a time, because a median copies its input.
        return np.array([np.median(errors) for errors in self.test.T])

    @property
    def nbytes(self) -> int:
        return 3 * self.test.nbytes

    def table(self) -> "pd.DataFrame":
        """One row a model: the averages over the B sets, and the median test error.

        Where `test_infinite` holds, the expected test error is infinite and the average of B
        sets estimates nothing.
        """
        return model_table(
            self.settings.family,
            df=self.df,
            **self.average._asdict(),
            test_median=self.median_test,
            test_infinite=Problem.of(self.settings).infinite,
        )


def simulate(settings: Settings, progress: Callable[[int], object] | None = None) -> Run:
    """Run the experiment. `progress` is told the number of sets in each finished block."""
    family, truth = settings.family, settings.truth
    results = np.empty((3, len(family), settings.B))
    df = np.zeros(len(family))
    for sets, t, noise in draw_blocks(settings):
        smoother = family.fit(t)
        for result, errors in zip(results, smoother.errors(truth, noise), strict=True):
            result[:, sets] = errors
        df += smoother.traces()[0].sum(axis=1)
        if progress:
            progress(t.shape[1])
    results[1:] += settings.sigma2
    results.flags.writeable = False
    return Run(settings, results[0].T, results[1].T, results[2].T, df / settings.B)


def errors_of(x: ArrayLike, y: ArrayLike, settings: Settings) -> Errors:
    """The three errors of every model, fitted to the given points and judged against the truth.

    The points take the place of the settings' n, B, seed and design.
    """
    xs, ys = checked_points(x, y)
    family = settings.family.sized(len(xs), settings.max_degree)
    t = settings.span.to_unit(xs)[:, None]
    family.require_points(len(np.unique(t)))
    noise = ys[:, None] - settings.truth.level - settings.truth.shape(t)
    if not np.isfinite(noise).all():
        raise ValueError("x must lie where the formula is finite.")
    smoother = family.fit(t)
    if np.isnan(smoother.traces()[0]).any():
        raise ValueError(f"x lie too close together for max_degree = {settings.max_degree}.")
    return _single(smoother, noise, settings)


def errors_of_set(settings: Settings, index: int) -> Errors:
    """The errors of one simulated training set, without running the others."""
    t, noise = draw_set(settings, index)
    return _single(settings.family.fit(t), noise, settings)


def _single(smoother: Smoother, noise: Floats, settings: Settings) -> Errors:
    train, in_sample, test = (errors[:, 0] for errors in smoother.errors(settings.truth, noise))
    return Errors(train, in_sample + settings.sigma2, test + settings.sigma2)


def answer_key(
    settings: Settings, seeds: Sequence[int], progress: Callable[[int], object]
) -> "pd.DataFrame":
    """One row a seed and model: the errors of that seed's training set 0."""
    import pandas as pd

    family, errors = settings.family, []
    for seed in seeds:
        errors.append(errors_of_set(settings.replace(seed=seed), 0))
        progress(1)
    return pd.DataFrame(
        {"seed": np.repeat(seeds, len(family)), family.parameter: np.tile(family.steps, len(seeds))}
        | dict(zip(Errors._fields, np.hstack(errors), strict=True))
    )
