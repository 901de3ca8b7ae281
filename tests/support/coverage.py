"""Whether a true value's stated uncertainty covers a far more accurate value."""

import numpy as np

from core import Settings
from core.learners import LEARNERS

FORMULAS = [
    *[None] * 3,
    *("15sin(pi x/5)", "10sin(10x)", "20(x>5)", "6abs(x-3)", "40/(1+(x-5)^2)", "3x+5"),
    *("floor(x)", "10sqrt(x)", "30exp(-40(x-7)^2)"),
]


def random_settings(seed, largest_n=300):
    chance = np.random.default_rng(seed)
    n = round(np.exp(chance.uniform(np.log(3), np.log(largest_n))))
    return Settings(
        n=n,
        max_degree=min(n - 1, int(chance.integers(1, 13))),
        sigma2=float(chance.choice([0, 0.1, 1, 25, 25, 100])),
        coefficients=(chance.normal(size=4) * [10, 5, 1, 0.1]).round(2)[: chance.integers(2, 5)],
        formula=FORMULAS[chance.integers(len(FORMULAS))],
        design="grid" if chance.random() < 0.1 else "random",
        learner=list(LEARNERS)[seed % len(LEARNERS)],
    )


@np.errstate(invalid="ignore")  # infinite values are left out
def covered(stated, accurate, name):
    """For each value that has an uncertainty, whether two standard errors reach the other."""
    value, se, wanted = (
        getattr(stated, name),
        getattr(stated, f"{name}_se"),
        getattr(accurate, name),
    )
    is_uncertain = np.isfinite(value) & (
        np.maximum(se, abs(value - wanted)) > 1e-7 * wanted + 1e-12
    )
    return (abs(value - wanted) <= 2 * se)[is_uncertain]
