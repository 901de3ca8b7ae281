"""The true function f: its formula, its singularities, its integrals and its range."""

from .functions import (
    FLAT,
    LARGEST_VALUE,
    Quadrature,
    SeriesTruth,
    Truth,
    formula_truth,
    interpolate,
    polynomial_truth,
)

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
