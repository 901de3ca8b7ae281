"""Results as DataFrames."""

from typing import TYPE_CHECKING, Any

from .learners import Learner

if TYPE_CHECKING:
    import pandas as pd

_STYLE: dict[str, Any] = {"index": False, "na_rep": "–", "max_rows": 12}
_STYLE["float_format"] = "{:.4g}".format


def model_table(family: Learner, **columns: Any) -> "pd.DataFrame":
    """One row a model, led by its parameter (such as degree or k) and its name."""
    import pandas as pd  # slow to import, and only tables need it

    return pd.DataFrame({family.parameter.column: family.values, "model": family.names, **columns})


class Summarised:
    """A result that a terminal or a notebook shows as a title and a small table."""

    def _summary(self) -> tuple[str, "pd.DataFrame"]:
        raise NotImplementedError

    def __repr__(self) -> str:
        title, table = self._summary()
        return f"{title}\n{table.to_string(**_STYLE)}"

    def _repr_html_(self) -> str:
        title, table = self._summary()
        return f"<p><b>{title}</b></p>{table.to_html(**_STYLE)}"
