"""The experiment: fit every model to B training sets, and measure each fit's three errors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..budget import Budget
from ..expectation.overall import expect
from ..learners import Errors
from ..memo import lazy
from ..settings import Settings
from ..tables import Summarised, model_table
from .fitted import Fitted
from .points import checked_column
from .scheduling import Job

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Run(Summarised):
    """The conditional errors of every set and model, each a read-only (B, models) array."""

    settings: Settings
    train: Floats
    in_sample: Floats
    test: Floats
    _mean_trace: Floats | None

    def training_set(self, index: int) -> tuple[Floats, Floats]:
        """The x and y of one training set, counting from 0."""
        t, noise = self.settings.sampler.one_set(self._checked(index))
        return self.settings.span.to_x(t[:, 0]), (self.settings.truth(t) + noise)[:, 0]

    def predict(self, index: int, x: ArrayLike) -> Floats:
        """Every model's fit to one training set, at these x: (models, len(x))."""
        fit = Fitted.one_set(self.settings, self._checked(index))
        at = self.settings.span.to_unit(checked_column("x", np.atleast_1d(x)))
        with np.errstate(over="ignore", invalid="ignore"):  # far outside, a high degree is no float
            return fit.curves(at)[..., 0] if len(at) else np.empty((len(fit.family), 0))

    def coefficients(self, index: int) -> Floats:
        """The same fits' coefficients of 1, x, x² and so on: (models, terms)."""
        fit = Fitted.one_set(self.settings, self._checked(index))
        if (coefficients := fit.coefficients()) is None:
            raise ValueError(f"The learner {self.settings.learner!r} has no coefficients.")
        return coefficients

    def _summary(self) -> tuple[str, "pd.DataFrame"]:
        settings, infinite = self.settings, self.settings.problem.infinite
        averages = self.average._replace(test=np.where(infinite, np.nan, self.average.test))
        table = model_table(settings.family, **averages._asdict(), test_median=self.median_test)
        return f"Run: averages of {settings.B:,} sets of {settings.n} points", table.iloc[:, 1:]

    def _checked(self, index: int) -> int:
        if not (isinstance(index, int | np.integer) and 0 <= index < self.settings.B):
            raise ValueError(f"index must be from 0 to {self.settings.B - 1:,}; got {index!r}.")
        return int(index)

    @lazy
    def average(self) -> Errors:
        return Errors(*(errors.mean(axis=0) for errors in (self.train, self.in_sample, self.test)))

    @lazy
    def median_test(self) -> Floats:
        # One model at a time, because a median copies its input.
        return np.array([np.median(errors) for errors in self.test.T])

    @property
    def df(self) -> Floats:
        """The average over the sets; or the true value, for a learner whose sets have none."""
        return expect(self.settings.problem).df if self._mean_trace is None else self._mean_trace

    def table(self, df: Floats | None = None) -> "pd.DataFrame":
        """One row a model: the averages over the B sets, and the median test error.

        Where `test_infinite` holds, the expected test error is infinite and the average of B
        sets estimates nothing. `df` saves finding that column, where the caller has it.
        """
        return model_table(
            self.settings.family,
            df=self.df if df is None else df,
            **self.average._asdict(),
            test_median=self.median_test,
            test_infinite=self.settings.problem.infinite,
        )


def simulate(
    settings: Settings,
    progress: Callable[[int], object] | None = None,
    budget: Budget | None = None,
) -> Run:
    """Run the experiment. `progress` is told the number of sets in each finished block.

    If the budget runs out, the result is the run of a smaller B.
    """
    problem = settings.problem
    results, traces, done = np.empty((3, len(problem.family), settings.B)), {}, 0
    for sets, errors, trace in Job(problem, settings.sampler, settings.B).blocks(budget):
        for result, values in zip(results, errors, strict=True):
            result[:, sets.start : sets.stop] = values
        if trace is not None:
            traces[sets.start] = trace
        done += len(sets)
        if progress:
            progress(len(sets))
    results = results[..., :done]
    results[1:] += settings.sigma2
    results.flags.writeable = False
    mean_trace = np.sum([traces[at] for at in sorted(traces)], axis=0) / done if traces else None
    train, in_sample, test = results.mT
    return Run(settings.model_copy(update={"B": done}), train, in_sample, test, mean_trace)
