"""The statistics of Bias–Variance Lab."""

from .settings import Settings
from .simulation import errors_of, simulate

__all__ = ["Settings", "errors_of", "simulate"]
