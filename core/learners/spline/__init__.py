"""Smoothing splines."""

from .family import Splines

__all__ = ["Splines"]
