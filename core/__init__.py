"""The statistics of Bias–Variance Lab."""

from .estimators.catalogue import Plan
from .estimators.observed import estimate_errors
from .estimators.selection import study
from .expectation.learning_curves import learning_curve
from .expectation.overall import expected_errors
from .expectation.pointwise import expected_at
from .experiment.outside import decompose
from .experiment.simulation import simulate
from .experiment.single import errors_of
from .settings import Settings

__all__ = [
    "Plan",
    "Settings",
    "decompose",
    "errors_of",
    "estimate_errors",
    "expected_at",
    "expected_errors",
    "learning_curve",
    "simulate",
    "study",
]
