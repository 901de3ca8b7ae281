"""The expected errors of the same models at other sample sizes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..settings import Settings
from ..tables import model_table
from .overall import expect

if TYPE_CHECKING:
    import pandas as pd


def learning_curve(settings: Settings, sizes: Iterable[int]) -> "pd.DataFrame":
    """A row for each size and model: `n` and the columns of `expected_errors`.

    They are NaN where a model needs more than n points.
    """
    import pandas as pd

    checked = [Settings.checked("n", n) for n in sizes]
    if not checked:
        raise ValueError("sizes must hold at least one sample size.")
    family, tables = settings.offered(settings.n), []
    family.require_capacity(max(checked))
    for n in checked:
        problem = settings.problem.at_size(n, family)
        fitted = expect(problem).table(problem.family, n)
        tables.append(model_table(family).merge(fitted, how="left").assign(n=n))
    return pd.concat(tables, ignore_index=True)
