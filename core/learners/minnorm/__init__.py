"""Polynomials of any degree, which show double descent."""

from .family import MinNorm

__all__ = ["MinNorm"]
