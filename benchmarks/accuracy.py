"""How often a true value's ± covers the value from up to twenty times as many other sets."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

import numpy as np

from core.budget import Budget
from core.expectation import overall, pointwise, pooling, trials
from tests.support.coverage import covered, random_settings

from .timing import report

SETTINGS, TIMES, MOST_BATCHES = 200, 20, 640


def main() -> None:
    hits = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for found in pool.map(_check, range(SETTINGS)):
            for name, is_covered in found.items():
                hits[name].extend(is_covered)
    for name, all_hits in hits.items():
        share = np.mean(all_hits)
        report(name, f"{share:.1%} of {len(all_hits):,} values", "90%", share >= 0.9)


def _check(seed: int) -> dict:
    problem, at = random_settings(seed).problem, np.array([-1, -0.3, 0.02, 0.9])

    def true_values():
        budget = Budget(remembers=False)
        return overall.expect(problem, budget), pointwise.pointwise(problem, at, budget)

    stated = true_values()
    with (
        patch.object(overall, "pooled", _longer),
        patch.object(pointwise, "pooled", _longer),
        patch.object(trials, "pooled", _longer),
    ):
        accurate = true_values()
        names = ("train", "in_sample", "test", "bias2", "variance", "df")
        return {name: covered(stated[0], accurate[0], name) for name in names} | {
            f"{name} at a point": covered(stated[1], accurate[1], name)
            for name in ("bias2", "variance")
        }


def _longer(budget, key, first, means_of, *rule):
    used = []
    pooling.pooled(budget, key, first, lambda batch: used.append(batch) or means_of(batch), *rule)
    with patch.object(pooling, "MOST_BATCHES", min(TIMES * len(used), MOST_BATCHES)):
        return pooling.pooled(
            budget,
            key,
            first,
            lambda batch: means_of(batch._replace(number=batch.number + 1000)),
            lambda *_: np.False_,
        )
