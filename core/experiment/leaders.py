"""The best model at each sample size, and the sizes at which it changes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..budget import Budget
from ..expectation.overall import Expectation, expect
from ..learners import Learner
from ..settings import Settings
from .verdict import Verdict, judge

SIZES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 28, 40, 60, 100, 200)
MOST_HANDOVERS = 4  # more would not fit in a sentence, so they are not located
NARROW = 1.025  # the ratio of sizes to which a handover is narrowed down
ABOUT = 1.12  # and that within which it must be certain


class Standing(NamedTuple):
    n: int
    family: Learner
    true: Expectation
    verdict: Verdict

    @property
    def best(self) -> float:
        return self.family.values[self.verdict.best]

    @property
    def contenders(self) -> set[float]:
        verdict = self.verdict
        return {self.family.values[model] for model in (*verdict.contenders, *verdict.tied)}


Bracket = tuple[Standing, Standing]


class Handover(NamedTuple):
    """A new model takes the lead, somewhere after `earliest` and no later than `latest`."""

    standing: Standing  # the first one found in which it leads
    earliest: int
    latest: int
    is_located: bool  # those two are close to the standing's size


class Race(NamedTuple):
    """At each size the runners are the models offered there, so that all views name one best."""

    settings: Settings
    max_degree: int
    followed: Sequence[float]  # further models to compute at every size, outside the race
    budget: Budget

    def standing(self, n: int) -> Standing:
        offered = self.settings.offered(n, self.max_degree)
        problem = self.settings.problem.at_size(n, offered)
        # A model with an infinite error cannot win, and some take long to fit.
        hopeful = np.compress(~problem.infinite, problem.family.values).tolist()
        fewest = [problem.family.values[0], *(v for v in offered.values if v in hopeful)]
        problem = problem.at_size(n, offered.having([*fewest, *self.followed]))
        true, values = expect(problem, self.budget), problem.family.values
        runners = [model for model, value in enumerate(values) if value in offered.values]
        return Standing(n, problem.family, true, judge(true, runners))

    def handovers(self, standings: Sequence[Standing]) -> list[Handover] | None:
        """Each change of leader, or None if they are too many to tell apart."""
        leader, changes = standings[0], []
        for standing in standings[1:]:
            if leader.best not in standing.contenders:  # a leader stays until clearly beaten
                changes.append((leader, standing))
            if leader.best == standing.best or leader.best not in standing.contenders:
                leader = standing
        if len(changes) > MOST_HANDOVERS:
            return None
        return [self._checked(narrow, wide) for wide in changes for narrow in self._narrowed(*wide)]

    def _narrowed(self, before: Standing, after: Standing) -> Iterator[Bracket]:
        """By bisection, which also finds a leader that lasts only between two sizes."""
        if before.best == after.best or before.verdict.is_void:
            return
        if after.n <= max(before.n + 1, NARROW * before.n) or self.budget.is_cut_short:
            yield before, after
        else:
            middle = self.standing(round((before.n * after.n) ** 0.5))
            yield from self._narrowed(before, middle)
            yield from self._narrowed(middle, after)

    def _checked(self, narrow: Bracket, wide: Bracket) -> Handover:
        """Give a size only if each of the two clearly wins a little to its own side."""
        (before, after), (old, new) = narrow, (narrow[0].best, narrow[1].best)
        is_clear = new not in before.contenders and old not in after.contenders
        if is_clear and after.n == before.n + 1:
            return Handover(after, before.n, after.n, is_located=True)
        if not self.budget.is_cut_short:
            low, high = max(2, int(before.n / ABOUT)), int(after.n * ABOUT) + 1
            if (
                new not in self.standing(low).contenders
                and old not in self.standing(high).contenders
            ):
                return Handover(after, low, high, is_located=True)
        return Handover(after, wide[0].n, wide[1].n, is_located=False)
