"""All that a formula can do. It is arithmetic only."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..refusals import SettingError


class FormulaError(SettingError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The formula {cause}.", "formula", "x_min", "x_max")


class Operation(NamedTuple):
    compute: Callable[..., Any]
    values: int = 1  # that it takes


def _where(test: Any, chosen: Any, other: Any) -> Any:
    return np.where(np.isnan(test), np.nan, np.where(test, chosen, other))


_OF_ONE_VALUE: dict[str, Callable[..., Any]] = {
    "sin": np.sin, "cos": np.cos, "tan": np.tan, "sinc": np.sinc,
    "asin": np.arcsin, "acos": np.arccos, "atan": np.arctan,
    "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh,
    "exp": np.exp, "log": np.log, "ln": np.log, "log2": np.log2, "log10": np.log10,
    "sqrt": np.sqrt, "cbrt": np.cbrt, "abs": np.abs, "sign": np.sign,
    "floor": np.floor, "ceil": np.ceil,
}  # fmt: skip
FUNCTIONS = {name: Operation(compute) for name, compute in _OF_ONE_VALUE.items()} | {
    "min": Operation(np.minimum, 2),
    "max": Operation(np.maximum, 2),
    "pow": Operation(np.power, 2),
    "where": Operation(_where, 3),
}
COMPARISONS = {
    "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal,
    "==": np.equal, "!=": np.not_equal,
}  # fmt: skip
OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add, "subtract": np.subtract, "multiply": np.multiply, "divide": np.divide,
    "power": np.power, "negate": np.negative, "and": np.logical_and, "or": np.logical_or,
    **{name: function.compute for name, function in FUNCTIONS.items()}, **COMPARISONS,
}  # fmt: skip
CONSTANTS = {"pi": np.pi, "e": np.e}
