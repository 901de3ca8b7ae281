"""The true function f: its formula, its singularities, its integrals and its range."""

from .functions import (
    FLAT,
    LARGEST_VALUE,
    SeriesTruth,
    Truth,
    formula_truth,
    interpolate,
    polynomial_truth,
)
from .quadrature import Quadrature

__all__ = [
    "FLAT",
    "LARGEST_VALUE",
    "Quadrature",
    "SeriesTruth",
    "Truth",
    "formula_truth",
    "interpolate",
    "polynomial_truth",
]
