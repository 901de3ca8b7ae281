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


def is_count(value: float) -> bool:
    return value == int(value) and 1 <= value <= 100_000


COUNT = "whole numbers from 1 to 100,000"
