"""The statistics of Bias–Variance Lab."""

from .estimators.assessment import Plan
from .estimators.observed import estimate_errors
from .estimators.selection import study
from .expectation.overall import expected_errors
from .experiment.simulation import errors_of, simulate
from .settings import Settings

__all__ = [
    "Plan",
    "Settings",
    "errors_of",
    "estimate_errors",
    "expected_errors",
    "simulate",
    "study",
]
