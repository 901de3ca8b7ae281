"""Gradient boosting: from the mean, each round adds a tenth of the best stump on the residuals."""

from typing import Any, Self

import numpy as np

from ..arrays import Floats, Ints
from ..truth import Truth
from .contract import Fits, Learner
from .parameter import Parameter
from .steps import StepFits, Steps, running_sums

ROUNDS = (1, 2, 5, 10, 15, 20, 30, 50, 100, 200, 500)
MOST_ROUNDS = 5000
RATE = 0.1
LARGEST_TABLE = 1000  # points


class Boosting(Learner):
    title = "Boosted stumps"
    parameter = Parameter(
        "rounds",
        "Rounds, few to many",
        lambda rounds: "1 round" if rounds == 1 else f"{rounds} rounds",
        np.log10,
        lambda rounds: rounds == int(rounds) and 1 <= rounds <= MOST_ROUNDS,
        f"whole numbers from 1 to {MOST_ROUNDS:,}",
    )
    follows_shifts = True
    extrapolates = False

    @classmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        return cls(ROUNDS)

    def effort(self, n: int, truth: Truth) -> float:
        return 5

    def fit(self, t: Floats, y: Floats) -> Fits:
        return BoostedStumps(self, t, y)


class BoostedStumps(StepFits):
    """Scale each cut's stump to length 1. The best is then the one most like the residuals, and
    taking it away changes every other's score by their own likeness, which depends on n alone.
    """

    def __init__(self, family: Learner, t: Floats, y: Floats) -> None:
        super().__init__(family, t, y)
        (n, sets), level = y.shape, y.mean(axis=0)[:, None]
        edges, before = self.sets.handovers(1), np.arange(1, n)
        if n == 1:
            self.steps = [Steps(edges, level)] * len(family)
            return
        odds, size = np.sqrt(before / (n - before)), np.sqrt(n / (before * (n - before)))
        scores = running_sums(self.sets.sort(y) - level)[:, 1:-1] * size
        # No cut parts equal x, and a tie goes to the first cut.
        favour = (np.diff(self.sets.t) > 0) * (1 - 1e-11 * before / n)

        def likeness(cuts: Ints) -> Floats:
            ratios = odds / odds[cuts, None]
            return np.minimum(ratios, 1 / ratios, out=ratios)

        table = likeness(before - 1) if n <= LARGEST_TABLE else None
        taken, origins, self.steps = np.zeros(scores.size), (n - 1) * np.arange(sets), []
        rate, scratch = RATE * favour.any(axis=1), np.empty_like(scores)
        for done in range(1, int(family.values[-1]) + 1):
            cuts = np.multiply(np.abs(scores, out=scratch), favour, out=scratch).argmax(axis=1)
            amounts = rate * scores.take(origins + cuts)
            taken[origins + cuts] += amounts
            change = likeness(cuts) if table is None else table.take(cuts, axis=0)
            scores -= np.multiply(change, amounts[:, None], out=change)
            if done in family.values:
                heights = running_sums(taken.reshape(scores.shape) * -size)
                self.steps.append(Steps(edges, heights + level - heights.mean(1, keepdims=True)))

    def fitted(self) -> Floats:
        return self.sets.unsort(np.array([heights for _, heights in self.steps]))
