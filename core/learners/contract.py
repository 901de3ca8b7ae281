"""What every learner is: models ordered from stiff to flexible, each of them linear in y.

A fit is f̂(x) = s(x)·y, where the weights s(x) depend on the training x alone. Errors, their
decomposition, the estimators and the views are all written against that.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Self

import numpy as np

from ..arrays import Bools, Floats, blocks, mean_square
from ..refusals import SettingError
from ..sampling.importance import Designs, Estimate, random_designs
from ..truth import FLAT, Quadrature, Truth


class Errors(NamedTuple):
    train: Floats
    in_sample: Floats
    test: Floats


class Family(ABC):
    """One learner's models. Subclasses are frozen dataclasses, so that they can key a cache."""

    title: ClassVar[str]
    parameter: ClassVar[str]  # names the table column that holds `steps`
    axis_label: ClassVar[str]
    uses_degree: ClassVar[bool] = True

    @classmethod
    @abstractmethod
    def sized(cls, n: int, max_degree: int) -> Self:
        """The models offered for training sets of n points."""

    @classmethod
    def highest_degree(cls, points: int) -> float:
        """The largest max_degree that this many distinct x can support."""
        return np.inf

    @property
    @abstractmethod
    def steps(self) -> tuple[float, ...]:
        """Each model's value of the parameter."""

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]: ...

    @property
    def ticks(self) -> tuple[str, ...]:
        return tuple(f"{step:g}" for step in self.steps)

    @property
    def positions(self) -> Floats:
        """Where each model stands on an axis of rising flexibility."""
        return -np.log10(self.steps)

    @abstractmethod
    def fit(self, t: Floats) -> "Smoother": ...

    @abstractmethod
    def quadrature(self, truth: Truth) -> Quadrature:
        """A rule for the distance from the truth to the mean of many fits."""

    @abstractmethod
    def seconds_per_set(self, n: int, truth: Truth | None = None) -> float:
        """Roughly what one training set's errors cost on one core. Work limits rest on it."""

    def curve_degree(self, model: int) -> int | None:
        """The degree of this model's fits, if they are polynomials."""
        return None

    def unbounded(self, n: int, smoothness: float) -> Bools:
        """The models whose expected test error is infinite for random x and a y this smooth."""
        return np.zeros(len(self), dtype=bool)

    def gain_over(self, designs: Designs) -> Estimate:
        """E‖s(X)‖² over uniform X and the designs: the test error that unit noise adds."""
        rule = self.quadrature(FLAT)
        return designs.mean(lambda t: rule.weights @ self.fit(t).gain(rule.nodes), len(self))

    def expected_gain(self, n: int, draws: int, batch: int) -> Estimate:
        """The same for n random x, from one batch of draws."""
        return self.gain_over(random_designs(n, draws, batch))

    def __len__(self) -> int:
        return len(self.steps)

    def require_points(self, distinct: int) -> None:
        degree, highest = self.curve_degree(len(self) - 1) or 0, self.highest_degree(distinct)
        if degree > highest:
            raise SettingError(
                f"max_degree must be at most {highest:g}, because n = {distinct} distinct x "
                f"give no unique fit of a higher degree; got {degree}.",
                "max_degree",
                "n",
            )


class Smoother(ABC):
    """A family set up on the points `t`, (n, sets), of a block of training sets.

    Results hold NaN where a model is not defined on a set.
    """

    def __init__(self, family: Family, t: Floats) -> None:
        self.family, self.t = family, t

    @abstractmethod
    def predict(self, y: Floats, at: Floats) -> Floats:
        """Every model's fit at `at`, (points, sets) or (points, 1): (models, points, sets)."""

    @abstractmethod
    def gain(self, at: Floats) -> Floats:
        """‖s(at)‖², the variance that noise of variance 1 gives to each prediction."""

    @abstractmethod
    def leverage(self) -> Floats:
        """Each point's weight in its own fitted value: (models, n, sets)."""

    def fitted(self, y: Floats) -> Floats:
        return self.predict(y, self.t)

    def traces(self) -> tuple[Floats, Floats]:
        """tr S, the effective degrees of freedom, and tr SSᵀ, where S maps y to fitted values."""
        return self.leverage().sum(axis=1), self.gain(self.t).sum(axis=1)

    def bias(self, truth: Truth, at: Floats) -> Floats:
        """The fit to noiseless f, minus f."""
        return self.predict(truth.shape(self.t), at) - truth.shape(at)

    def distance(self, y: Floats, truth: Truth) -> Floats:
        """E(f - f̂)² over uniform X, for y measured from the truth's level."""
        rule = self.family.quadrature(truth)
        return rule.mean_square(self.predict(y, rule.nodes) - rule.target)

    def errors(self, truth: Truth, noise: Floats | None) -> Errors:
        """The errors of the fits to f + noise, before σ² is added to the last two."""
        signal = truth.shape(self.t)
        y = signal if noise is None else signal + noise
        fitted = self.fitted(y)
        in_sample = mean_square(fitted - signal)
        fitted -= y
        return Errors(mean_square(fitted), in_sample, self.distance(y, truth))

    def left_out(self, y: Floats) -> Floats:
        """Each point's residual from the fit to all the others: (models, n, sets)."""
        slack = 1 - self.leverage()
        shaky = slack < 1e-5
        residuals: Floats = (y - self.fitted(y)) / np.where(shaky, np.nan, slack)
        # Near leverage 1 the shortcut divides rounding by rounding, so refit those few.
        points, sets = np.nonzero(shaky.any(axis=0))
        others = np.arange(len(y) - 1)[:, None]
        for part in blocks(len(points), len(y) * len(self.family)):
            i, s = points[part], sets[part]
            kept = others + (others >= i)
            refit = self.family.fit(self.t[kept, s]).predict(y[kept, s], self.t[i, s][None])
            residuals[:, i, s] = y[i, s] - refit[:, 0]
        return residuals
