"""What a view is given."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core import simulate
from core.budget import Budget
from core.expectation.overall import Expectation, expect
from core.experiment.simulation import Run
from core.experiment.single import errors_of_set
from core.experiment.verdict import Verdict, judge
from core.learners import Errors, LinearLearner
from core.memo import lazy
from core.sampling.weighted import Mean

from ..drawing.axes import Axis, Scale, padded
from ..drawing.words import amount
from ..state.state import State

OFF_THE_CHART = 1000  # times the top of the axis


class Upload(NamedTuple):
    """What the browser sends of a visitor's data, and what else it holds."""

    content: bytes = b""
    kept: bytes = b""
    has_file: bool = False
    has_kept: bool = False
    is_other: bool = False


@dataclass
class Context:
    """One request's state, and results that are computed when a view first asks for them."""

    state: State
    scale: Scale
    upload: Upload
    budget: Budget  # for all slow work, so that a picture comes promptly and then sharpens

    def __post_init__(self) -> None:
        self.settings, self.options = self.state.settings, self.state.options
        self.problem = self.settings.problem
        self.family = self.problem.family
        self.shows_truth = not self.options.hide
        self.notices: list[str] = []

    @lazy
    def run(self) -> Run:
        return simulate(self.settings, budget=self.budget)

    @lazy
    def expected(self) -> Expectation:
        return expect(self.problem, self.budget)

    @lazy
    def verdict(self) -> Verdict:
        return judge(self.expected)

    @lazy
    def df(self) -> Mean:
        """As `Run.df` gives it, but within the budget."""
        if isinstance(self.family, LinearLearner):
            return Mean.exact(self.run.df)
        return Mean(self.expected.df, np.square(self.expected.df_se))

    @lazy
    def shown_errors(self) -> Errors:
        """Those of the training set that is shown."""
        return errors_of_set(self.settings, self.options.set)

    @lazy
    def chosen_model(self) -> int | None:
        """The one that was chosen, or the nearest that n points can fit."""
        family, number = self.family, self.options.model
        if number is None or number < len(family):
            return number
        numbered = self.state.numbered(self.settings.n)
        value = numbered[min(number, len(numbered) - 1)]
        model = family.nearest(value)
        if family.values[model] != value:
            name, needed = family.parameter.name(value), family.points_needed(value)
            self.notices.append(f"{name} needs {needed} points, so {family.names[model]} is shown.")
        return model

    def test_error(self, value: float) -> str:
        """Near a peak the problem is so ill-conditioned that digits would mean nothing."""
        is_off = self.scale.has_peak and value > OFF_THE_CHART * self.scale.errors().high
        return "off the chart" if is_off else amount(value)

    def model(self, default: int) -> int:
        return default if self.chosen_model is None else self.chosen_model

    @property
    def x_axis(self) -> Axis:
        return padded("x", *self.settings.span)
