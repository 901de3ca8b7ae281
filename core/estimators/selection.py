"""Apply the estimators to many training sets: what they pick, and what their picks cost."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, blocks
from ..budget import Budget
from ..sampling.draws import BATCH
from ..settings import Settings
from ..truth import FLAT
from .assessment import Assessment
from .catalogue import ESTIMATORS, Plan, fits_needed
from .resampling import Resampler

MOST_FITTED_VALUES = 200_000_000  # refits times points times models, over all the sets studied
FEWEST_SETS = 50


class Study(NamedTuple):
    """Arrays are (models, sets), and picks (sets,)."""

    train: Floats
    test: Floats
    estimates: dict[str, Floats]
    picks: dict[str, Ints]
    kfold_se: Floats | None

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


def sets_to_study(settings: Settings, names: Sequence[str], plan: Plan) -> int:
    """The first thousand of the B sets, or fewer where each takes very many refits."""
    sets = MOST_FITTED_VALUES // _values_per_set(settings, names, plan)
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
    problem, sampler, budget = settings.problem, settings.sampler, budget or Budget(remembers=False)
    # Refits are blocked again, so a block of sets may hold more than the cache does.
    parts = [sets[part] for part in blocks(len(sets), _values_per_set(settings, names, plan) // 2)]
    batch = lru_cache(maxsize=1)(sampler.batch)

    def assess(index: int) -> Study:
        part = parts[index]
        drawn = batch(number).only(slice(part.start % BATCH, part.start % BATCH + len(part)))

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
        )

    splits = plan.folds, plan.holdout, plan.test_size
    key = "study", problem.key, settings.seed, tuple(names), splits, sets
    return Study.joined(list(budget.steps(key, assess, len(parts))))


def _values_per_set(settings: Settings, names: Sequence[str], plan: Plan) -> int:
    family, n = settings.family, settings.n
    each = n * len(family) * family.effort(n, FLAT)
    return int(fits_needed(names, plan, family, n) * each + settings.problem.values_per_set)
