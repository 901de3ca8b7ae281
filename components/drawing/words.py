"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence

from core.learners import Family

MINUS = "\N{MINUS SIGN}"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
NOT_DEFINED = "not defined"


def raised(power: int) -> str:
    return str(power).translate(_RAISED)


def amount(value: float, digits: int = 4) -> str:
    """About this many significant digits, never "0.00" and never twenty digits."""
    if math.isnan(value):
        return NOT_DEFINED
    if value < 0:
        return MINUS + amount(-value, digits)
    if value == 0 or math.isinf(value):
        return "∞" if value else "0"
    power = int(f"{value:.{digits - 1}e}".split("e")[1])
    if not -4 < power < 5:
        mantissa, exponent = f"{value:.{max(0, min(digits, 3) - 1)}e}".split("e")
        return f"{mantissa}×10{raised(int(exponent))}"
    decimals = (digits if power >= 0 else min(digits, 3)) - 1 - power
    return f"{round(value, decimals):,.{max(0, decimals)}f}"


def brief(value: float, digits: int = 4) -> str:
    """The same without trailing zeros, for values that someone chose."""
    number, times, power = amount(value, digits).partition("×")
    return (number.rstrip("0").rstrip(".") if "." in number else number) + times + power


def figures(value: float, digits: int) -> str:
    """Exactly this many significant digits, less trailing zeros."""
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return f"{mantissa}×10{raised(int(exponent))}" if exponent else mantissa


def uncertain(value: float, standard_error: float) -> str:
    """Only the digits that are known, with two standard errors once they pass 2%."""
    if not (standard_error > 0 and math.isfinite(value) and value > 0):
        return amount(value)
    if standard_error > 0.01 * value:
        return f"{amount(value, 2)} ±{min(999, math.ceil(200 * standard_error / value))}%"
    return amount(value, 4 if standard_error < 0.0003 * value else 3)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def models_named(family: Family, models: Sequence[int]) -> str:
    names = [family.names[model] for model in models]
    is_run = len(models) > 3 and models[-1] - models[0] == len(models) - 1
    return f"{names[0]} to {names[-1]}" if is_run else listed(names)
