"""Average batch after batch of training sets, until the means are precise enough.

How many are drawn depends on the numbers alone, never on the clock.
"""

from collections.abc import Callable, Hashable

import numpy as np

from ..arrays import BLOCK_VALUES, Bools, Floats
from ..budget import Budget
from ..learners import LinearLearner
from ..sampling.importance import Batch
from ..sampling.streams import Stream
from ..sampling.weighted import Mean
from ..settings.problem import Problem

Means = dict[str, Mean]

MOST_BATCHES = 64
FEWEST_DRAWS, MOST_DRAWS = 64, 4096
SKETCH_SHARE, FEWEST_SKETCHED = 16, 16


def pooled(
    budget: Budget,
    key: Hashable,
    first: Batch,
    means_of: Callable[[Batch], Means],
    is_precise: Callable[[Means, int], Bools],
    demand: Hashable = None,
) -> Means:
    """Each model stops at its own count of batches, so its value ignores the other models.

    With no time for even one batch, a much smaller one gives a sketch. `key` stands for
    the batches, and `demand` for whatever else `is_precise` depends on.
    """

    def add_up() -> Means:
        def step(number: int) -> Means:
            return means_of(first._replace(number=number))

        sums: Means = {}
        means: Means = {}
        count, is_open = np.zeros(()), np.ones((), dtype=bool)
        for done, new in enumerate(budget.steps(key, step, MOST_BATCHES, at_least=0), 1):
            sums = {k: _added(sums[k], new[k], is_open) for k in new} if sums else new
            count = count + is_open
            means = {name: _divided(total, count) for name, total in sums.items()}
            # Stopping only at powers of two lets neighbours share their batches, and so compare.
            if done.bit_count() == 1 and not (is_open := is_open & ~is_precise(means, done)).any():
                break
        return means or budget.once((key, "sketch"), lambda: means_of(_sketch(first)))

    return budget.once((key, "pooled", demand), add_up)


def first_batch(problem: Problem, nodes: int = 0, stream: Stream = Stream.IMPORTANCE) -> Batch:
    """About one block of work. It ignores all models but the simplest, as the results must."""
    family = problem.family
    terms = max(problem.truth.terms, family.curve_degree(family.values[0]) or 0)
    draws = 2 ** int(np.log2(BLOCK_VALUES / ((problem.n + nodes + terms) * max(8, terms))))
    return Batch(0, min(max(draws, FEWEST_DRAWS), MOST_DRAWS), stream)


def usual_tolerance(problem: Problem) -> float:
    """The relative standard error sought where the tail is light."""
    return 0.0015 if isinstance(problem.family, LinearLearner) else 0.003


def tolerance(problem: Problem) -> Floats:
    """The same for each model. A heavier tail is slower to settle."""
    family, n = problem.family, problem.n
    degrees = np.array([family.curve_degree(value) or 0 for value in family.values])
    usual = usual_tolerance(problem)
    return np.select([n > 8 * degrees, n > 4 * degrees, n > 3 * degrees], [usual, 0.01, 0.02], 0.05)


def _sketch(batch: Batch) -> Batch:
    return batch._replace(draws=max(FEWEST_SKETCHED, batch.draws // SKETCH_SHARE))


def _added(total: Mean, new: Mean, is_open: Bools) -> Mean:
    covariance = total.covariance
    if covariance is not None and new.covariance is not None:
        with np.errstate(invalid="ignore"):
            covariance = covariance + np.where(np.outer(is_open, is_open), new.covariance, 0)
    return Mean(
        total.value + np.where(is_open, new.value, 0),
        total.variance + np.where(is_open, new.variance, 0),
        covariance,
    )


def _divided(total: Mean, count: Floats) -> Mean:
    covariance = None if total.covariance is None else total.covariance / np.outer(count, count)
    return Mean(total.value / count, total.variance / count**2, covariance)
