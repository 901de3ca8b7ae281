"""The statistics of Bias–Variance Lab."""

from .estimators import Plan
from .expectation import expected_errors
from .observed import estimate_errors
from .selection import study
from .settings import Settings
from .simulation import errors_of, simulate

__all__ = [
    "Plan",
    "Settings",
    "errors_of",
    "estimate_errors",
    "expected_errors",
    "simulate",
    "study",
]
