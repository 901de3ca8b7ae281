"""The true bias and variance of the prediction at given x."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, blocks
from ..memo import memo
from ..settings.problem import Problem


class Pointwise(NamedTuple):
    """Each is (models, points)."""

    bias: Floats  # the mean prediction minus f
    variance: Floats


def pointwise(problem: Problem, at: Floats, draws: int) -> Pointwise:
    bias, spread, gain = _moments(problem, at, draws)
    variance = spread + problem.sigma2 * gain
    variance[problem.infinite] = np.inf
    return Pointwise(bias, variance)


@memo(
    megabytes=8, key=lambda problem, at, draws: (problem.noiseless_key, hash(at.tobytes()), draws)
)
def _moments(problem: Problem, at: Floats, draws: int) -> tuple[Floats, Floats, Floats]:
    family, designs = problem.family, problem.designs(draws)
    first, second, gain = np.zeros((3, len(family), len(at)))
    for part in blocks(len(designs.weights), max(problem.n, len(at)) * len(family)):
        smoother, weights = family.fit(designs.t[:, part]), designs.weights[part]
        bias = smoother.bias(problem.truth, at[:, None])
        first += bias @ weights
        second += np.square(bias) @ weights
        gain += smoother.gain(at[:, None]) @ weights
    return first, np.maximum(0, second - first**2), np.maximum(0, gain)
