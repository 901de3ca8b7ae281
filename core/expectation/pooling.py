"""Average batch after batch of training sets, until the means are precise enough.

How many are drawn depends on the numbers alone, never on the clock.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

import numpy as np

from ..arrays import BLOCK_VALUES, Bools, Floats, Ints
from ..budget import Budget
from ..learners import Learner, LinearLearner
from ..sampling.importance import Batch
from ..sampling.streams import Stream
from ..sampling.weighted import Mean
from ..settings.problem import Problem
from ..truth import FLAT

Means = dict[str, Mean]
L = TypeVar("L", bound=Learner)

MOST_BATCHES = 64
COSTLY = 8  # the effort from which less is asked of a learner
FEWEST_DRAWS, MOST_DRAWS = 64, 4096
SKETCH_SHARE, FEWEST_SKETCHED = 16, 16


def pooled(
    budget: Budget,
    key: Hashable,
    family: L,
    first: Batch,
    means_of: Callable[[L, Batch], Means],
    is_precise: Callable[[Means, int], Bools],
    demand: Hashable = None,
) -> Means:
    """Each model stops at its own count of batches, so its value ignores the other models.

    With no time for even one batch, a much smaller one gives a sketch. `key` stands for
    the batches, and `demand` for whatever else `is_precise` depends on.
    """

    def measured(models: Ints, start: int) -> Iterator[Means]:
        """As many batches again as there are so far, of these models alone."""
        fewer = family.having(family.values[model] for model in models)
        rows = np.array([fewer.values.index(v) if v in fewer.values else 0 for v in family.values])

        def step(index: int) -> Means:
            means = means_of(fewer, first._replace(number=start + index))
            return {name: mean.taken(rows) for name, mean in means.items()}

        return budget.steps((key, fewer.values, start), step, start or 1, at_least=0)

    def add_up() -> Means:
        sums: Means = {}
        means: Means = {}
        count, is_open, done = np.zeros(()), np.ones(len(family), dtype=bool), 0
        # Stopping only at powers of two lets neighbours share their batches, and so compare.
        while is_open.any() and done < MOST_BATCHES:
            due = 2 * done or 1
            for new in measured(np.unique(is_open.nonzero()[0]), done):
                sums = {k: _added(sums[k], new[k], is_open) for k in new} if sums else new
                count, done = count + is_open if done else np.ones(()), done + 1
                means = {name: _divided(total, count) for name, total in sums.items()}
            if done < due:
                break
            is_settled = is_precise(means, done) & (done * first.draws >= FEWEST_DRAWS)
            is_open = ~is_settled & (is_open if done > 1 else True)
        return means or budget.once((key, "sketch"), lambda: means_of(family, _sketch(first)))

    return budget.once((key, "pooled", demand), add_up)


def first_batch(problem: Problem, nodes: int = 0, stream: Stream = Stream.IMPORTANCE) -> Batch:
    """About one block of work. It ignores which models there are, as the results must."""
    terms = problem.truth.terms
    work = (problem.n + nodes + terms) * max(8, terms) * problem.effort
    draws = 2 ** int(np.log2(max(1, BLOCK_VALUES / work)))
    is_slow = problem.effort >= COSTLY and draws < FEWEST_DRAWS // 2
    return Batch(0, min(max(draws, FEWEST_DRAWS // (4 if is_slow else 1)), MOST_DRAWS), stream)


def usual_tolerance(problem: Problem) -> float:
    """The relative standard error sought where the tail is light."""
    tolerance = 0.0015 if isinstance(problem.family, LinearLearner) else 0.003
    return tolerance * (2 if problem.family.effort(problem.n, FLAT) >= COSTLY else 1)


def tolerance(problem: Problem) -> Floats:
    """The same for each model. A heavier tail is slower to settle."""
    family, n = problem.family, problem.n
    degrees = np.array([family.tail_degree(value, n) for value in family.values])
    usual = usual_tolerance(problem)
    return np.select([n > 8 * degrees, n > 4 * degrees, n > 3 * degrees], [usual, 0.01, 0.02], 0.05)


def _sketch(batch: Batch) -> Batch:
    return batch._replace(
        draws=max(min(FEWEST_SKETCHED, batch.draws // 4), batch.draws // SKETCH_SHARE)
    )


def _added(total: Mean, new: Mean, is_open: Bools) -> Mean:
    covariance = total.covariance
    if covariance is not None and new.covariance is not None:
        covariance = covariance + np.where(np.outer(is_open, is_open), new.covariance, 0)
    return Mean(
        total.value + np.where(is_open, new.value, 0),
        total.variance + np.where(is_open, new.variance, 0),
        covariance,
    )


def _divided(total: Mean, count: Floats) -> Mean:
    covariance = None if total.covariance is None else total.covariance / np.outer(count, count)
    return Mean(total.value / count, total.variance / count**2, covariance)
