"""Polynomials in exact fractions, so that moving one to [-1, 1] loses no digits."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev, polynomial

from ..arrays import Floats
from .formula import Node
from .span import Span

HIGHEST_DEGREE = 20
LONGEST_FRACTION = 4000  # bits; past it a formula is evaluated numerically instead

Powers = Any  # an object array of Fractions, constant first


def chebyshev_series(coefficients: Sequence[float | Fraction], span: Span) -> Floats:
    """The Chebyshev coefficients in t of a polynomial given by its powers of x."""
    low, high = Fraction(span.low), Fraction(span.high)
    x = np.array([(low + high) / 2, (high - low) / 2], dtype=object)
    series = _constant(0)
    for coefficient in reversed(coefficients):
        series = chebyshev.chebadd(chebyshev.chebmul(series, x), _constant(coefficient))
    huge = Fraction(10) ** 300
    return np.array([float(max(-huge, min(term, huge))) for term in series])


def expand(node: Node) -> Powers | None:
    """The formula's coefficients, if it is a polynomial of moderate degree."""
    if (value := node.constant) is not None:
        return _constant(value)
    if node.kind == "x":
        return np.array([Fraction(0), Fraction(1)], dtype=object)
    parts: list[Powers] = [expand(argument) for argument in node.arguments]
    if any(part is None for part in parts):
        return None
    first, last = parts[0], parts[-1]
    powers: Powers
    match node.kind:
        case "add":
            powers = polynomial.polyadd(first, last)
        case "subtract":
            powers = polynomial.polysub(first, last)
        case "negate":
            powers = -first
        case "multiply":
            powers = polynomial.polymul(first, last)
        case "divide" if len(last) == 1 and last[0]:
            powers = first / last[0]
        case "power" if len(last) == 1 and last[0] in range(HIGHEST_DEGREE + 1):
            if (len(first) - 1) * last[0] > HIGHEST_DEGREE:
                return None
            powers = polynomial.polypow(first, int(last[0]), HIGHEST_DEGREE)
        case _:
            return None
    bits = max(part.bit_length() for term in powers for part in term.as_integer_ratio())
    return powers if len(powers) <= HIGHEST_DEGREE + 1 and bits <= LONGEST_FRACTION else None


def _constant(value: float | Fraction) -> Powers:
    return np.array([Fraction(value)], dtype=object)
