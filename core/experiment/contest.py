"""Different learners on one problem, each at its best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..budget import Budget
from ..expectation.overall import Expectation, expect
from ..learners import Learner
from ..sampling.draws import BATCH
from ..settings import Settings
from .scheduling import set_blocks
from .verdict import TIE, Verdict, best_model, clearly_above, judge


class Entrant(NamedTuple):
    settings: Settings
    family: Learner
    true: Expectation
    verdict: Verdict

    @classmethod
    def of(cls, settings: Settings, budget: Budget) -> "Entrant":
        true = expect(settings.problem, budget)
        return cls(settings, settings.family, true, judge(true))

    @property
    def best(self) -> int:
        return self.verdict.best


def leaders(entrants: Sequence[Entrant]) -> list[int]:
    """The one with the lowest true test error, and those too close to it to call."""
    tests = np.array([each.true.test[each.best] for each in entrants])
    variances = np.array([each.true.test_se[each.best] ** 2 for each in entrants])
    is_beaten = clearly_above(tests, np.diag(variances), int(best_model(tests)))
    return np.flatnonzero(~is_beaten & np.isfinite(tests)).tolist()


def shares_won(entrants: Sequence[Entrant], budget: Budget) -> tuple[Floats, int]:
    """On what share of the same training sets each one's best model errs least; and of how many."""
    settings, problems = entrants[0].settings, []
    for each in entrants:
        family, place = each.family.alone(each.best)
        problems.append((each.settings.problem._replace(family=family), place))
    work = sum(problem.values_per_set for problem, _ in problems)
    parts = set_blocks(min(settings.B, BATCH), work)

    def wins(index: int) -> Floats:
        sets = settings.sampler.batch(0).only(slice(parts[index].start, parts[index].stop))
        tests = np.array([p.family.measure(p.truth, sets)[0].test[m] for p, m in problems])
        is_lowest = tests <= tests.min(axis=0) * (1 + TIE)
        return is_lowest / is_lowest.sum(axis=0)

    key = "wins", tuple((p.key, m) for p, m in problems), settings.seed, parts[-1].stop
    won = np.hstack(list(budget.steps(key, wins, len(parts))))
    return won.mean(axis=1), won.shape[1]
