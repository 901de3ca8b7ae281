"""Measure B training sets a block at a time: within a budget, or else on every core."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, blocks, keep_blocks_mapped
from ..budget import Budget
from ..cores import budget_for, core_count
from ..learners import Errors
from ..memo import memo, released
from ..sampling.draws import BATCH, Sampler, Sets
from ..settings.problem import Problem

# Amounts of work, counted as `Problem.values_per_set` counts it.
GLIMPSE = 150_000  # a short first step keeps a drag quick
SCRAP = 40_000  # a last block this small is joined to the one before
FOR_THREADS = 250_000  # in a batch: with less, threads mostly wait for the interpreter
FOR_PROCESSES = 80_000_000  # in all: with less, starting them costs more than they save
BLOCKS_A_TASK = 8


class Block(NamedTuple):
    sets: range
    errors: Errors  # before σ² is added to the last two
    df: Floats | None  # summed over the sets


def set_blocks(count: int, values_per_set: float) -> list[range]:
    """The first `count` sets, in blocks that fit the cache and lie within one batch."""
    return [
        range(first + part.start, first + part.stop)
        for first in range(0, count, BATCH)
        for part in blocks(min(BATCH, count - first), values_per_set)
    ]


class Job(NamedTuple):
    problem: Problem
    sampler: Sampler
    B: int

    def blocks(self, budget: Budget | None) -> Iterator[Block]:
        """With a budget they come in order, until it runs out."""
        family, each = self.problem.family, self.problem.values_per_set
        parts = set_blocks(self.B, each)
        if len(parts) > 1 and max(len(parts[-1]), BATCH // 10) * each < SCRAP:
            parts[-2:] = [range(parts[-2].start, self.B)]
        if budget:
            few = max(2, int(GLIMPSE / each))
            parts[:1] = filter(None, [parts[0][:few], parts[0][few:]])
            return self._measured(parts, budget)
        if family.suits_threads and len(parts) > 1 and BATCH * each > FOR_THREADS:
            cores = core_count()
            # Neighbouring steps take different batches, so that each core has one to draw.
            parts.sort(key=lambda part: (part.start // BATCH // cores, part.start % BATCH))
            return self._measured(parts, budget_for(family), batches_held=cores + 1)
        if self.B * each > FOR_PROCESSES and core_count() > 1:
            return self._in_processes(parts)
        return self._measured(parts, Budget(remembers=False))

    def _measured(
        self, parts: list[range], budget: Budget, batches_held: int = 1
    ) -> Iterator[Block]:
        keep_blocks_mapped()
        problem = self.problem

        @memo(megabytes=batches_held * (16e-6 * BATCH * problem.n + 0.01))
        def batch(number: int) -> Sets:
            return self.sampler.batch(number, min(BATCH, self.B - number * BATCH))

        def measure(index: int) -> Block:
            number, first = divmod(parts[index].start, BATCH)
            sets = batch(number).only(slice(first, end := first + len(parts[index])))
            if end > BATCH:
                sets = Sets(*map(np.hstack, zip(sets, batch(number + 1), strict=True)))
            errors, df = problem.family.measure(problem.truth, sets)
            if np.isnan(errors.test.sum()):
                title = problem.family.title
                raise FloatingPointError(f"The learner {title!r} gave a fit that is no number.")
            return Block(parts[index], errors, None if df is None else df.sum(axis=1))

        key = "run", problem.key, self.sampler.seed, self.B
        with released(batch):
            yield from budget.steps(key, measure, len(parts))

    def _in_processes(self, parts: list[range]) -> Iterator[Block]:
        from joblib import Parallel, delayed  # slow to import

        tasks = (parts[at : at + BLOCKS_A_TASK] for at in range(0, len(parts), BLOCKS_A_TASK))
        parallel = Parallel(core_count(), return_as="generator")
        for done in parallel(delayed(self._task)(task) for task in tasks):
            yield from done

    def _task(self, parts: list[range]) -> list[Block]:
        return [*self._measured(parts, Budget(remembers=False))]
