"""Results as DataFrames."""

from typing import TYPE_CHECKING, Any

from .learners import Learner

if TYPE_CHECKING:
    import pandas as pd


def model_table(family: Learner, **columns: Any) -> "pd.DataFrame":
    """One row a model, led by its parameter (such as degree or k) and its name."""
    import pandas as pd  # slow to import, and only tables need it

    return pd.DataFrame({family.parameter.column: family.values, "model": family.names, **columns})
