"""Apply the estimators to many training sets: what they pick, and what their picks cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, blocks
from ..budget import Budget
from ..cores import budget_for
from ..learners import Learner
from ..memo import memo, released
from ..sampling.draws import BATCH
from ..settings import Settings
from ..tables import Summarised
from ..truth import FLAT
from .assessment import Assessment
from .catalogue import ESTIMATORS, Plan, fits_needed
from .resampling import Resampler

if TYPE_CHECKING:
    import pandas as pd

MOST_FITTED_VALUES = 200_000_000  # refits times points times models, over all the sets studied
FEWEST_SETS = 50


class Outcome(NamedTuple):
    """What an estimator picks, and the test errors of its picks."""

    favourite: str | None
    percent: float  # of the sets, those on which it picks that model
    average: float  # NaN if some pick's expected test error is infinite
    median: float


@dataclass(frozen=True, eq=False, repr=False)
class Study(Summarised):
    """Arrays are (models, sets), and picks (sets,)."""

    train: Floats
    test: Floats
    estimates: dict[str, Floats]
    picks: dict[str, Ints]
    kfold_se: Floats | None
    family: Learner
    infinite: Bools  # the models whose expected test error is

    @classmethod
    def joined(cls, parts: Sequence["Study"]) -> "Study":
        first = parts[0]
        standard_errors = [part.kfold_se for part in parts if part.kfold_se is not None]
        return cls(
            np.hstack([part.train for part in parts]),
            np.hstack([part.test for part in parts]),
            {name: np.hstack([part.estimates[name] for part in parts]) for name in first.picks},
            {name: np.hstack([part.picks[name] for part in parts]) for name in first.picks},
            np.hstack(standard_errors) if standard_errors else None,
            first.family,
            first.infinite,
        )

    def cost(self, name: str) -> Floats:
        """The true test error of each pick; sets with no pick are left out."""
        (sets,) = np.nonzero(self.picks[name] >= 0)
        return self.test[self.picks[name][sets], sets]

    @property
    def least_cost(self) -> Floats:
        """That of each set's best model, which takes the truth to know."""
        return self.test.min(axis=0)

    def shares(self, name: str) -> Floats:
        """Of the sets, those on which each model is picked."""
        picks = self.picks[name]
        return np.bincount(picks[picks >= 0], minlength=len(self.test)) / len(picks)

    def outcome(self, name: str) -> Outcome:
        shares, costs = self.shares(name), self.cost(name)
        if not len(costs):
            return Outcome(None, np.nan, np.nan, np.nan)
        average = np.nan if shares[self.infinite].any() else costs.mean()
        favourite = self.family.names[shares.argmax()]
        return Outcome(favourite, 100 * shares.max(), average, float(np.median(costs)))

    def table(self) -> "pd.DataFrame":
        """One row an estimator, and a last one for picks that know the truth."""
        import pandas as pd  # slow to import

        least = Outcome("each set's best", 100, self.least_cost.mean(), np.median(self.least_cost))
        outcomes = {name: self.outcome(name) for name in self.picks} | {"truth": least}
        return pd.DataFrame({"estimator": name, **row._asdict()} for name, row in outcomes.items())

    def _summary(self) -> tuple[str, "pd.DataFrame"]:
        return f"Study: the test errors of the picks on {self.test.shape[1]:,} sets", self.table()

    @property
    def nbytes(self) -> int:
        return self.test.nbytes * (3 + 2 * len(self.picks))


def sets_to_study(settings: Settings, names: Sequence[str], plan: Plan) -> int:
    """The first thousand of the B sets, or fewer where each takes very many refits."""
    sets = MOST_FITTED_VALUES // values_per_set(settings, names, plan)
    return min(settings.B, BATCH, max(FEWEST_SETS, sets // FEWEST_SETS * FEWEST_SETS))


def study(
    settings: Settings, names: Sequence[str], plan: Plan, sets: range, budget: Budget | None = None
) -> Study:
    """Apply the named estimators to consecutive training sets from one batch.

    If the budget runs out, the result holds only the first of them.
    """
    if unknown := [name for name in names if name not in ESTIMATORS]:
        raise ValueError(f"names must be among {', '.join(ESTIMATORS)}; got {unknown[0]!r}.")
    number, first = divmod(sets.start, BATCH)
    if sets.step != 1 or number < 0 or not 0 < len(sets) <= BATCH - first:
        raise ValueError(f"sets must be consecutive and within one thousand; got {sets}.")
    problem, sampler = settings.problem, settings.sampler
    budget = budget or budget_for(problem.family)
    # Refits are blocked again, so a block of sets may hold more than the cache does.
    parts = [sets[part] for part in blocks(len(sets), values_per_set(settings, names, plan) // 2)]
    batch = memo(megabytes=20)(lambda: sampler.batch(number, first + len(sets)))

    def assess(index: int) -> Study:
        part = parts[index]
        drawn = batch().only(slice(part.start % BATCH, part.start % BATCH + len(part)))

        def test_set() -> tuple[Floats, Floats]:
            t, noise = sampler.test_sets(plan.test_size, part)
            return t, problem.truth(t) + noise

        fits = problem.family.fit(drawn.t, problem.truth(drawn.t) + drawn.noise)
        resampler = Resampler(fits, settings.seed, budget, (problem.key, settings.seed, part))
        assessment = Assessment(resampler, plan, test_set)
        (train, _, test), _ = problem.family.measure(problem.truth, drawn)
        return Study(
            train,
            test + settings.sigma2,
            {name: assessment.estimate(name) for name in names},
            {name: assessment.pick(name) for name in names},
            None if {"kfold", "one_se"}.isdisjoint(names) else assessment.kfold_se,
            problem.family,
            problem.infinite,
        )

    splits = plan.folds, plan.holdout, plan.test_size
    key = "study", problem.key, settings.seed, tuple(names), splits, sets
    with released(batch):
        return Study.joined(list(budget.steps(key, assess, len(parts))))


def values_per_set(settings: Settings, names: Sequence[str], plan: Plan) -> int:
    """The work of applying these estimators to one training set."""
    family, n = settings.family, settings.n
    each = n * len(family) * family.effort(n, FLAT)
    return int(fits_needed(names, plan, family, n) * each + settings.problem.values_per_set)
