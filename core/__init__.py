"""The statistics of Bias–Variance Lab."""

from .expectation import expected_errors
from .observed import estimate_errors
from .settings import Settings
from .simulation import errors_of, simulate

__all__ = ["Settings", "errors_of", "estimate_errors", "expected_errors", "simulate"]
