"""What every learner is: it fits a block of training sets, and the fits predict.

From that alone the core finds everything by simulation and refitting. All else here has a default,
which a learner overrides only to be faster or more exact.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..arrays import Bools, Floats, Ints, blocks, mean_square, without_rounding
from ..memo import lazy
from ..refusals import SettingError
from ..sampling.draws import Sets
from ..truth import Quadrature, Truth
from .parameter import Parameter, tick

CELLS, CELL_DEGREE = 256, 2  # of the rule for a fit whose form is unknown
HIGHEST_WRITTEN = 20  # degree; beyond it, coefficients of powers cancel to nothing


class Errors(NamedTuple):
    train: Floats
    in_sample: Floats
    test: Floats


@dataclass(frozen=True)
class Learner(ABC):
    """A family of models, one for each of `values`, ordered from simple to flexible."""

    values: tuple[float, ...]

    title: ClassVar[str]
    parameter: ClassVar[Parameter]
    settings: ClassVar[tuple[str, ...]] = ()  # those of the experiment that `offered` takes
    follows_shifts: ClassVar[bool] = False  # adding a constant to y adds it to every fit
    extrapolates: ClassVar[bool] = True  # a fit can leave the range of its y
    suits_threads: ClassVar[bool] = False  # it spends its time in long numpy calls, not in loops
    most_points: ClassVar[int] = 100_000
    averages: ClassVar["type[Learner] | None"] = None  # the learner whose fits it is the mean of
    penalises_powers: ClassVar[bool] = False  # of t, so those are the coefficients to look at

    @classmethod
    @abstractmethod
    def offered(cls, n: int, **settings: Any) -> Self:
        """The usual models for n points. Links count them, so a released list never changes."""

    @classmethod
    def require_capacity(cls, n: int) -> None:
        if n > cls.most_points:
            message = f"{cls.title}: this learner takes at most {cls.most_points:,} points"
            raise SettingError(f"{message}, and there are {n:,}.", "n", "learner")

    @abstractmethod
    def fit(self, t: Floats, y: Floats) -> "Fits":
        """Fit every model to each of a block of sets, (n, sets)."""

    def points_needed(self, value: float) -> int:
        """The fewest points that give this model a fit."""
        return 1

    def curve_degree(self, value: float) -> int | None:
        """The degree of this model's fits, if they are polynomials."""
        return None

    def tail_degree(self, value: float, n: int) -> int:
        """The degree of a polynomial whose test error has about as heavy a tail."""
        return self.curve_degree(value) or 0

    def fitted_numbers(self, value: float) -> int | None:
        """How many heights this model fits, if it also searches for where to put them."""
        return None

    def peak(self, n: int) -> float | None:
        """The first model to pass through n points, if the error descends again beyond it."""
        return None

    def effort(self, n: int, truth: Truth) -> float:
        """Roughly the work for one model and point, with a polynomial's as 1. It sizes blocks."""
        return 1

    def unbounded(self, n: int, smoothness: float) -> Bools:
        """The models whose expected test error is infinite for random x and a y this smooth."""
        return np.zeros(len(self), dtype=bool)

    def measure(self, truth: Truth, sets: Sets) -> tuple[Errors, Floats | None]:
        """Each set's errors before σ² is added to the last two, and its df if that is known."""
        signal = truth(sets.t)
        return self.fit(sets.t, signal + sets.noise).errors(truth, signal), None

    def exact_rule(self, truth: Truth) -> Quadrature | None:
        """A rule that is exact for every model's fits, if they are polynomials."""
        degrees = [self.curve_degree(value) for value in self.values]
        return None if None in degrees else truth.quadrature(max(filter(None, degrees), default=0))

    def having(self, values: Iterable[float]) -> Self:
        """The same learner with other models."""
        return replace(self, values=self.parameter.ordered(tuple(values)))

    def alone(self, model: int) -> tuple[Self, int]:
        """The fewest models that include this one, and its place among them."""
        family = self.having([self.values[model]])
        return family, family.values.index(self.values[model])

    def within(self, points: int) -> Self:
        """The models that this many points can fit."""
        return replace(
            self, values=tuple(v for v in self.values if self.points_needed(v) <= points)
        )

    def labelled(self, points: int | Floats) -> Self:
        """Named to suit this many random x, or these positions, (n, 1)."""
        return self

    def nearest(self, value: float) -> int:
        """The model whose flexibility is closest to that of this value."""
        return int(
            np.abs(self.positions - self.parameter.position(np.array(value, float))).argmin()
        )

    def __len__(self) -> int:
        return len(self.values)

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple(map(self.parameter.name, self.values))

    @property
    def axis_label(self) -> str:
        return self.parameter.axis_label

    @property
    def ticks(self) -> tuple[str, ...]:
        return tuple(map(tick, self.values))

    @property
    def positions(self) -> Floats:
        return self.parameter.position(np.array(self.values, dtype=float))


def too_few_to_tame(n: int, degrees: Floats | Ints, smoothness: float) -> Bools:
    """Whether least squares of each degree has an infinite expected test error.

    All n points fall within ε of a break with probability of order εⁿ, and the squared error then
    grows like ε^(-2(d - smoothness)). Noise counts as smoothness -1/2.
    """
    return (degrees > 0) & (n <= 2 * (np.minimum(degrees, n - 1) - smoothness))


class Fits(ABC):
    """Every model's fit to each of a block of sets. It is NaN where a model is not defined."""

    def __init__(self, family: Learner, t: Floats, y: Floats) -> None:
        self.family, self.t, self.y = family, t, y

    @abstractmethod
    def predict(self, at: Floats) -> Floats:
        """At positions (points, sets) or (points, 1), as a new array: (models, points, sets)."""

    def fitted(self) -> Floats:
        return self.predict(self.t)

    def powers(self) -> Floats | None:
        """The coefficients of 1, t, t² and so on, if it has them: (models, terms, sets)."""
        return None

    def distance(self, truth: Truth) -> Floats:
        """E(f - f̂)² over uniform X: (models, sets)."""
        rule = self.family.exact_rule(truth) or truth.quadrature(CELL_DEGREE, CELLS)
        parts = [
            rule.weights[part] @ np.square(self.predict(rule.nodes[part]) - rule.target[part])
            for part in blocks(len(rule.nodes), len(self.family) * self.t.shape[1])
        ]
        return rule.floor + np.sum(parts, axis=0)

    def errors(self, truth: Truth, signal: Floats) -> Errors:
        """Before σ² is added to the last two. `signal` is f at the training points."""
        fitted = self.fitted()
        in_sample = mean_square(fitted - signal)
        fitted -= self.y
        errors = mean_square(fitted), in_sample, self.distance(truth)
        return Errors(*without_rounding(np.array(errors), self.y))
