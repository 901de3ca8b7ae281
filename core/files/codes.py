"""Find numbers that stand for a missing value, such as -99.99."""

import re
from collections.abc import Iterator
from typing import Literal

import numpy as np

from ..arrays import Floats

USUAL_CODE = re.compile(r"-?9+[78]?(\.9+)?|-?(8{3,}|7{3,})|-32768|-1")


def suspected_codes(values: Floats) -> Iterator[tuple[float, bool]]:
    """Each extreme value that looks like a code and stands apart, and whether that is beyond doubt.

    A large positive number is never beyond doubt, since it may be a real observation.
    """
    distinct, counts = np.unique(values, return_counts=True)
    left, times = distinct.tolist(), counts.tolist()
    for end in (0, -1):
        while len(left) > 2:
            rest = _without_codes(left[1:] if end == 0 else left[:-1])
            if (verdict := _is_code(left[end], times[end] > 1, rest)) == "no":
                break
            yield left[end], verdict == "yes"
            del left[end], times[end]


def _is_code(value: float, is_repeated: bool, rest: list[float]) -> Literal["yes", "maybe", "no"]:
    text, spread = f"{value:.12g}", rest[-1] - rest[0]
    apart = max(rest[0] - value, value - rest[-1]) / spread  # in ranges of the rest
    is_only_negative = value < 0 <= rest[0]
    if not USUAL_CODE.fullmatch(text):  # then only a value far out is in doubt
        far = 2 if is_only_negative else 20 if is_repeated or value < 0 else 1e9
        return "maybe" if apart > far and len(rest) > 3 else "no"
    nines = text.count("9")
    if value < 0 and nines >= 2:
        if apart > 1 or (is_repeated and (is_only_negative or nines > 3)):
            return "yes"
        return "maybe" if is_only_negative else "no"
    if is_repeated:
        is_odd = (apart > 1 and value != -1) or (is_only_negative and rest[0] > 0 and len(rest) > 4)
    else:
        is_odd = apart > (1 if is_only_negative else 3) and (value > 10 or value < -1)
    return "maybe" if is_odd else "no"


def _without_codes(ordered: list[float]) -> list[float]:
    """So that -999 stands apart even beside a -99."""
    inner = ordered[:]
    for end in (0, -1):
        while (
            len(inner) > 2 and abs(inner[end]) >= 97 and USUAL_CODE.fullmatch(f"{inner[end]:.12g}")
        ):
            del inner[end]
    return inner
