"""The number that tells one of a learner's models from another, and how it is shown."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats


def tick(value: float) -> str:
    return f"{value:.12g}".replace("e-0", "e-")


class Parameter(NamedTuple):
    column: str  # its name in tables
    axis_label: str
    name: Callable[[float], str]  # of the model with this value
    position: Callable[[Floats], Floats]  # on an axis of rising flexibility
    accepts: Callable[[float], bool]  # as a further model, beside those that are offered
    allowed: str  # the same in words

    def ordered(self, values: tuple[float, ...]) -> tuple[float, ...]:
        """From simple to flexible, and each only once."""
        return tuple(sorted(set(values), key=lambda value: self.position(np.array(value, float))))


def counts_down(most: int, least: int, models: int) -> tuple[int, ...]:
    """Every small count, and then the larger ones in even ratios."""
    counts = [least]
    for left in range(min(most - least + 1, models) - 1, 0, -1):
        last = counts[-1]
        counts.append(max(last + 1, round(last * (most / last) ** (1 / left))))
    return tuple(reversed(counts))


def half_decades(power: int, count: int) -> tuple[float, ...]:
    """From a power of ten downward: 1000, 300, 100, 30 and so on."""
    return tuple(float(f"{3 if i % 2 else 1}e{power - (i + 1) // 2}") for i in range(count))


def is_count(value: float) -> bool:
    return value == int(value) and 1 <= value <= 100_000


COUNT = "whole numbers from 1 to 100,000"
NEIGHBOURS = Parameter(
    "k", "Neighbours k, many to few", "k = {}".format, lambda k: -np.log10(k), is_count, COUNT
)
PENALTY = Parameter(
    "penalty",
    "Penalty λ, strong to weak",
    lambda penalty: f"λ = {tick(penalty)}",
    lambda penalties: -np.log10(np.maximum(penalties, 1e-300)),
    lambda penalty: 0 <= penalty <= 1e100,
    "penalties from 0 to 1e100",
)
