"""Show polynomials and formulas as mathematics."""

import re
from collections.abc import Sequence

import htpy as h
import numpy as np
from markupsafe import Markup
from numpy.polynomial.polynomial import polyval

from core import Settings
from core.arrays import Floats
from core.truth.formula import Node, parse
from core.truth.span import Span
from core.truth.vocabulary import COMPARISONS

from .markup import Content, join
from .words import MINUS, figures

X = h.i["x"]
MOST_TERMS = 6
SIGNS = {
    "add": " + ",
    "subtract": f" {MINUS} ",
    "divide": " / ",
    "<=": " ≤ ",
    ">=": " ≥ ",
    "==": " = ",
    "!=": " ≠ ",
}
BINDING = {"add": 1, "subtract": 1, "negate": 2, "multiply": 2, "divide": 2, "power": 3}
BINDING |= dict.fromkeys([*COMPARISONS, "and", "or", "where"], 0)
SINC = ", where sinc(u) = sin(πu) / (πu)"  # some books leave out the π


def truth_equation(settings: Settings) -> h.Element:
    right = _terms(settings.coefficients, settings.span)
    if settings.formula is not None:
        formula = parse(settings.formula)
        right = [_typeset(formula), SINC * any(part.kind == "sinc" for part in formula.walk())]
    return h.span(class_="equation")[h.i["f"], "(", X, ") = ", right]


def plain_equation(settings: Settings) -> str:
    """The same for a terminal."""
    markup = (
        join(truth_equation(settings)).replace(Markup("<sup>"), "^(").replace(Markup("</sup>"), ")")
    )
    return re.sub(r"\^\(([\d.]+|x)\)", r"^\1", markup.striptags())


def fit_equation(coefficients: Floats, span: Span) -> h.Element:
    return h.span(class_="equation")[h.i["ŷ"], " = ", _terms(coefficients.tolist(), span)]


def typed_polynomial(coefficients: Sequence[float]) -> str:
    """As one would type it, with every digit."""
    terms = [
        f"{'+-'[value < 0]} {repr(abs(value)).removesuffix('.0') * (abs(value) != 1 or not power)}"
        + ["", "x", f"x^{power}"][min(power, 2)]
        for power, value in enumerate(coefficients)
        if value
    ]
    return " ".join(reversed(terms)).removeprefix("+ ") or "0"


def power_of_x(power: int) -> Markup:
    return join(X if power else "", h.sup[str(power)] if power > 1 else "")


def _terms(coefficients: Sequence[float], span: Span) -> Content:
    """Highest power first. A long polynomial shows its two ends."""
    digits = _digits(coefficients, span)
    terms: list[Content] = []
    for power, value in reversed([term for term in enumerate(coefficients) if term[1]]):
        sign = (f" {MINUS} " if value < 0 else " + ") if terms else MINUS * bool(value < 0)
        size = "" if abs(value) == 1 and power else figures(abs(value), digits)
        terms.append([sign, size, power_of_x(power)])
    if len(terms) > MOST_TERMS:
        terms[2:-2] = [" + …"]
    return terms or "0"


def _digits(coefficients: Sequence[float], span: Span) -> int:
    """Where the terms cancel, as with years for x, each needs more digits to give the curve."""
    with np.errstate(all="ignore"):
        terms = polyval(max(map(abs, span)), np.abs(coefficients))
        cancelled = np.log10(terms / np.abs(polyval(np.linspace(*span, 9), coefficients)).max())
    return int(np.clip(np.nan_to_num(cancelled) + 3, 4, 15))


def _binding(node: Node) -> int:
    return BINDING.get(node.kind, 4)


def _typeset(node: Node, least_binding: int = 0) -> Content:
    binding = _binding(node)
    if binding < least_binding:
        return ["(", _typeset(node), ")"]
    match node.kind, node.arguments:
        case "number", _:
            return f"{node.value:.12g}"
        case name, ():
            return h.i["π" if name == "pi" else name]
        case "negate", (inner,):
            return [MINUS, _typeset(inner, 2)]
        case "abs", (inner,):
            return ["|", _typeset(inner), "|"]
        case "where", (test, chosen, other):
            return [
                _typeset(chosen, 1),
                " if ",
                _typeset(test, test.kind == "where"),
                ", else ",
                _typeset(other),
            ]
        case "power", (base, exponent):
            return [_typeset(base, 4), h.sup[_typeset(exponent)]]
        case "multiply", (left, right):
            after = join(_typeset(right, 3))
            between = " · " if after[0].isdigit() else "\N{THIN SPACE}"
            return [_typeset(left, 3 if left.kind == "divide" else 2), between, after]
        case name, (left, right) if binding < 4:
            sign = SIGNS.get(name, f" {name} ")
            return [_typeset(left, max(1, binding)), sign, _typeset(right, binding + 1)]
        case name, arguments:
            return [name, "(", Markup(", ").join(join(_typeset(a)) for a in arguments), ")"]
    raise AssertionError(node)
