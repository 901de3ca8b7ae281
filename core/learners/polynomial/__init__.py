"""Least-squares polynomials, and the numerical methods behind them."""

from .least_squares import Polynomials

__all__ = ["Polynomials"]
