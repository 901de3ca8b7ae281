"""The algebra of a smoothing spline, one point at a time."""

from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats


class Evidence(NamedTuple):
    """What the points to one side say about the curve's height g and slope g′ at some place:

        mass·(g - lever·g′ - level)² + stiffness·(g′ - pull/stiffness)²

    This is a Kalman filter in information form. Its weights only add and multiply positive
    numbers, so it loses no digits when two x nearly coincide, as banded solvers do.
    """

    mass: Floats
    lever: Floats
    stiffness: Floats
    level: Floats
    pull: Floats

    def carried(self, gap: Floats, penalties: Floats) -> "Evidence":
        """A gap further on, over which the curve may bend."""
        mass, lever, stiffness, level, pull = self
        give, half = gap / penalties, gap / 2
        kept, arm = 1 / (1 + stiffness * give), lever + half
        reach = kept * arm
        return Evidence(
            mass / (1 + mass * give * (gap * gap / 12 + arm * reach)),
            reach + half,
            stiffness * kept,
            level + give * reach * pull,
            pull * kept,
        )

    def with_point(self, y: Floats, weight: Any) -> "Evidence":
        mass, surprise = self.mass + weight, y - self.level
        share = self.mass / mass
        lever = self.lever * share
        moment = lever if weight == 1 else weight * lever
        return Evidence(
            mass,
            lever,
            self.stiffness + moment * self.lever,
            y - share * surprise,
            self.pull + moment * surprise,
        )

    def meet(self, right: "Evidence") -> tuple[Floats, Floats, Floats]:
        """The height, slope and the height's posterior variance, from both sides together."""
        mass = self.mass + right.mass
        share, span, rise = right.mass / mass, self.lever + right.lever, right.level - self.level
        moment, lever = self.mass * share * span, self.lever - share * span
        stiffness = self.stiffness + right.stiffness + moment * span
        stiffness[stiffness.real < 1e-24] = np.nan  # all x are the same
        with np.errstate(invalid="ignore"):
            slope = (self.pull - right.pull + moment * rise) / stiffness
            variance = 1 / mass + lever * lever / stiffness
        return self.level + share * rise + lever * slope, slope, variance
