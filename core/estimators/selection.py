"""Judge the estimators: what they pick over many training sets, and what their picks cost."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, blocks
from ..sampling.draws import BATCH, draw_batch
from ..sampling.streams import Stream, generator, uniform
from ..settings import Settings
from .assessment import ESTIMATORS, Assessment, Plan

TEST_BATCH = 50  # sets whose independent test sets share a random stream


class Study(NamedTuple):
    """Arrays are (models, sets), and picks (sets,)."""

    train: Floats
    test: Floats
    estimates: dict[str, Floats]
    picks: dict[str, Ints]
    kfold_se: Floats | None

    def cost(self, name: str) -> Floats:
        """The true test error of each pick; sets with no pick are left out."""
        (sets,) = np.nonzero(self.picks[name] >= 0)
        return self.test[self.picks[name][sets], sets]


def affordable_sets(settings: Settings, names: Sequence[str], plan: Plan, seconds: float) -> int:
    """How many of the B sets can be studied in about this time."""
    fits = 2 + sum(ESTIMATORS[name].refits(plan, settings.n) for name in names)
    sets = seconds / (fits * settings.family.seconds_per_set(settings.n))
    rounded = [count for count in (2, 5, 10, 20, 50, 100, 200, 500, BATCH) if count <= sets]
    return min(settings.B, max(rounded, default=1))


def study(settings: Settings, names: Sequence[str], plan: Plan, sets: range) -> Study:
    """Apply the named estimators to consecutive training sets from one batch."""
    if unknown := [name for name in names if name not in ESTIMATORS]:
        raise ValueError(f"names must be among {', '.join(ESTIMATORS)}; got {unknown[0]!r}.")
    batch, first = divmod(sets.start, BATCH)
    if sets.step != 1 or batch < 0 or not 0 < len(sets) <= BATCH - first:
        raise ValueError(f"sets must be consecutive and within one thousand; got {sets}.")
    t, noise = (values[:, first : first + len(sets)] for values in draw_batch(settings, batch))
    family, truth = settings.family, settings.truth
    train, test, se, *values = np.empty((3 + len(names), len(family), len(sets)))
    estimates = dict(zip(names, values, strict=True))
    picks = {name: np.empty(len(sets), dtype=np.intp) for name in names}
    has_se = not {"kfold", "one_se"}.isdisjoint(names)
    for part in blocks(len(sets), max(settings.n, plan.test_size) * len(family)):
        y = truth.shape(t[:, part]) + noise[:, part]
        fresh = _TestSets(settings, plan.test_size, sets[part])
        assessment = Assessment(family, t[:, part], y, plan, settings.seed, fresh.draw)
        train[:, part], _, test[:, part] = assessment.smoother.errors(truth, noise[:, part])
        for name in names:
            estimates[name][:, part] = assessment.estimate(name)
            picks[name][part] = assessment.pick(name)
        if has_se:
            se[:, part] = assessment.kfold_se
    return Study(train, test + settings.sigma2, estimates, picks, se if has_se else None)


class _TestSets(NamedTuple):
    settings: Settings
    size: int
    sets: range

    def draw(self) -> tuple[Floats, Floats]:
        seed, shape = self.settings.seed, (self.size, TEST_BATCH)
        batches = range(self.sets[0] // TEST_BATCH, self.sets[-1] // TEST_BATCH + 1)
        t = np.hstack([uniform(generator(seed, Stream.FRESH_X, b), shape) for b in batches])
        noise = np.hstack(
            [generator(seed, Stream.FRESH_NOISE, b).standard_normal(shape) for b in batches]
        )
        y = self.settings.truth.shape(t) + np.sqrt(self.settings.sigma2) * noise
        wanted = np.array(self.sets) - batches[0] * TEST_BATCH
        return t[:, wanted], y[:, wanted]
