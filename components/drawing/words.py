"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence

from core.expectation.overall import Expectation
from core.expectation.pointwise import Pointwise
from core.experiment.verdict import Verdict, at_least
from core.learners import Learner
from core.sampling.weighted import Mean

MINUS = "\N{MINUS SIGN}"
PLUS_MINUS = "\N{NO-BREAK SPACE}±"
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


def plain(x: float) -> str:
    """A value of x, with no commas, since it may be a year."""
    return brief(x, 9).replace(",", "")


def figures(value: float, digits: int) -> str:
    """Exactly this many significant digits, less trailing zeros."""
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return f"{mantissa}×10{raised(int(exponent))}" if exponent else mantissa


def uncertain(value: float, se: float, is_heavy_tailed: bool = False) -> str:
    """The digits that hold; if those are few, ± two standard errors; and failing that, a bound."""
    if not (se > 0 and math.isfinite(value)):
        return amount(value)
    power = _power(abs(value) or se)
    if (digits := math.floor(min(4, power + 1 - math.log10(min(4 * se, 1e300))))) >= 3:
        return amount(value, digits)
    if is_heavy_tailed and se > value / 4:
        bound = float(at_least(value, se))
        unit = 10.0 ** _power(bound or 1)
        return f"at least {amount(bound // unit * unit, 1)}"
    if not (-4 < power < 5 and se < 1e5):
        share = 200 * se / abs(value) if value else math.inf
        spread = f"{math.ceil(share)}%" if share < 100 else amount(2 * se, 1)
        return f"{amount(value, 2)}{PLUS_MINUS}{spread}"
    place = _power(2 * se)  # the margin is rounded up to one digit, and the value to match
    margin, decimals = math.ceil(2 * se / 10.0**place) * 10.0**place, max(0, -place)
    return f"{round(value, -place) + 0:,.{decimals}f}{PLUS_MINUS}{margin:,.{decimals}f}".replace(
        "-", MINUS
    )


def true_value(true: Expectation | Pointwise, name: str, at: int, as_root: bool = False) -> str:
    """One of the true quantities, with as much of it as is known."""
    value, se = (float(getattr(true, field)[at]) for field in (name, f"{name}_se"))
    if as_root and 0 < value < math.inf:
        value, se = value**0.5, se / (2 * value**0.5)
    return uncertain(value, se, is_heavy_tailed=name in ("test", "variance"))


def _power(value: float) -> int:
    return math.floor(math.log10(value))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def titles(family: Learner) -> list[str]:
    """The models' names with their parameter, as in "degree 2, quadratic"."""
    parameter = family.parameter

    def title(name: str, value: float) -> str:
        if name != parameter.name(value):
            return f"{name}, {parameter.name(value)}"
        return f"{parameter.column} {value}, {name}" if name.isalpha() else name

    return list(map(title, family.names, family.values))


def subject(name: str) -> str:
    """A model's name at the start of a sentence."""
    if name.isalpha():
        return {"linear": "The line"}.get(name, f"The {name}")
    return name.capitalize() if name.split()[0] in ("degree", "share") else name


def models_named(family: Learner, models: Sequence[int], conjunction: str = "and") -> str:
    names = [family.names[model] for model in models]
    is_run = len(models) > 3 and models[-1] - models[0] == len(models) - 1
    return f"{names[0]} to {names[-1]}" if is_run else listed(names, conjunction)


def best_named(family: Learner, verdict: Verdict) -> str:
    """The end of a sentence about the lowest true test error."""
    if verdict.is_void:
        return "none of them: with so few points, all are infinite."
    ending = ": they are too close to call." if verdict.close else "."
    return models_named(family, verdict.contenders, "or") + ending


def degrees_of_freedom(df: Mean, model: int) -> str:
    value, se = float(df.value[model]), float(df.se[model])
    return uncertain(value, se) if se else brief(value, 3)
