"""When the test error's tail is so heavy that its expectation is infinite."""

import numpy as np

from .arrays import Bools
from .settings import Settings

NOISE_SMOOTHNESS = -0.5  # as rough as a jump, and present wherever the points happen to cluster


def infinite_test_error(settings: Settings) -> Bools:
    """For each model, whether its expected test error is infinite."""
    if settings.design == "grid":
        return np.zeros(len(settings.family), dtype=bool)
    smoothness = NOISE_SMOOTHNESS if settings.sigma2 > 0 else settings.truth.smoothness
    return settings.family.unbounded(settings.n, smoothness)
