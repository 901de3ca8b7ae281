"""Results as DataFrames."""

from typing import TYPE_CHECKING, Any

from .learners import Family

if TYPE_CHECKING:
    import pandas as pd


def model_table(family: Family, **columns: Any) -> "pd.DataFrame":
    """One row a model, led by its parameter (degree, penalty or k) and its name."""
    import pandas as pd  # slow to import, and only tables need it

    return pd.DataFrame({family.parameter: family.steps, "model": family.names, **columns})
