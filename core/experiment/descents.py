"""Double descent, judged by the median test error, which exists even where the mean does not."""

from typing import NamedTuple

import numpy as np

from .simulation import Run
from .verdict import CLEAR


class Descents(NamedTuple):
    """Models: the lowest before the peak, the peak, and the lowest beyond it."""

    first: int
    peak: int
    second: int
    lower: int | None  # the first or the second, unless they are too close to call


def two_descents(run: Run) -> Descents | None:
    """None unless the error clearly rises to the first model through all points, and falls."""
    family, medians = run.settings.family, run.median_test
    if (value := family.peak(run.settings.n)) is None:
        return None
    peak = family.values.index(value)
    first, second = int(medians[:peak].argmin()), peak + 1 + int(medians[peak + 1 :].argmin())
    # The share of sets below the true median is binomial, with standard error 1/(2√B).
    if (reach := CLEAR / (2 * np.sqrt(run.settings.B))) > 0.5:
        return None
    low, high = np.quantile(run.test, [0.5 - reach, 0.5 + reach], axis=0)
    if low[peak] <= max(high[first], high[second]) * (1 + 1e-9):
        return None
    lower = first if high[first] < low[second] else second if high[second] < low[first] else None
    return Descents(first, peak, second, lower)
