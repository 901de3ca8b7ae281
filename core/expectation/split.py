"""Split a fit's mean distance from f into bias² and variance.

The distance itself is exact for each set. Its parts need the mean fit, which is known only at
nodes. For polynomial fits a Gaussian rule is exact. For others no fixed nodes can resolve every f,
so each batch places its own at random, and their error is measured like any other.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..sampling.importance import Batch
from ..sampling.streams import Stream
from ..sampling.weighted import Mean
from ..settings.problem import Problem
from ..truth import Quadrature
from .pooling import Means
from .trials import Trials

MOST_BREAKS = 6


class Split(NamedTuple):
    bias2: Mean
    spread: Mean  # the variance of the trials' fits


def cells_for(n: int) -> int:
    """The mean fit of a larger sample has finer features."""
    return 20 + n // 2


def random_rule(problem: Problem, batch: Batch) -> Quadrature:
    """Two nodes in each cell. Cells are finer near an end or a break, where fits stray from f."""
    reach = np.array([-9, -3, -1, 0, 1, 3, 9]) / max(problem.n, 50)
    near = np.add.outer(np.r_[-1, 1, problem.truth.breaks[:MOST_BREAKS]], reach)
    even = np.linspace(-1, 1, cells_for(problem.n) + 1)
    if problem.is_grid:  # where every set's steps can lie
        even = (np.arange(problem.n + 1) - 0.5) * 2 / (problem.n - 1) - 1
    edges = np.unique(np.r_[even, near.ravel()].clip(-1, 1))
    widths = np.diff(edges)[:, None]
    places = batch._replace(stream=Stream.NODES).generator.random((len(widths), 2))
    nodes = (edges[:-1, None] + widths * np.sort(places)).reshape(-1, 1)
    return Quadrature(nodes, widths.repeat(2) / 4, problem.truth(nodes), 0.0)


def measure_parts(trials: Trials, rule: Quadrature, f_at_nodes: Floats, is_random: bool) -> Means:
    """One batch's bias² and spread, and the error that random nodes add to each."""
    weights = trials.weights
    halves = trials.deviation @ weights.halves
    mean = halves.mean(axis=2)
    halves += f_at_nodes - rule.target
    # A squared mean is too large by its own variance. The product of two halves' means is not.
    bias2, excess = halves.prod(axis=2), np.square(np.diff(halves)[..., 0]) / 4
    scatter = trials.scatter(mean)
    spread = scatter @ weights.final + excess

    pull = 2 * (rule.weights * halves.mean(axis=2))[:, None] @ trials.deviation
    parts = {
        "bias2": Mean(bias2 @ rule.weights + rule.floor, weights.mean(pull[:, 0]).variance),
        "spread": Mean(spread @ rule.weights, weights.mean(rule.weights @ scatter).variance),
    }
    if is_random:
        for name, values in (("bias2", bias2), ("spread", spread)):
            gaps = (values[:, ::2] - values[:, 1::2]) * rule.weights[::2]
            parts[f"{name}_nodes"] = Mean(0 * gaps[:, 0], np.square(gaps).sum(axis=1))
    return parts


def reconcile(means: Means, floor: float) -> Split:
    """Make the parts add up to the distance, by moving the one that the nodes resolve less well."""
    distance, bias2, spread = np.maximum(0, means["test"].value), means["bias2"], means["spread"]
    value, from_nodes = bias2.value, np.zeros(len(distance))
    if "bias2_nodes" in means:
        of_bias2, of_spread = means["bias2_nodes"].variance, means["spread_nodes"].variance
        gap = distance - bias2.value - spread.value
        # A gap that neither explains is a narrow feature of f that no node has hit.
        of_bias2 = np.maximum(of_bias2, gap**2 - 9 * (of_bias2 + of_spread))
        share = of_bias2 / np.maximum(of_bias2 + of_spread, 1e-300)
        value, from_nodes = value + share * gap, share * of_spread
    value = np.where(spread.value == 0, distance, np.minimum(np.maximum(value, floor), distance))
    return Split(
        Mean(value, bias2.variance + from_nodes),
        Mean(distance - value, spread.variance + from_nodes),
    )
