"""What a view is given."""

from dataclasses import dataclass
from typing import Any, NamedTuple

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

from ..drawing.axes import Axis, Scale, models, padded
from ..drawing.layers import Layer
from ..drawing.plot import Plot
from ..drawing.words import amount, true_value
from ..state.picture import is_on, zoomed
from ..state.state import State
from .scene import Scene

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

    @classmethod
    def of(
        cls, state: State, budget: Budget, upload: Upload | None = None, axes: State | None = None
    ) -> "Context":
        """`axes` is the state whose axes are kept, as they are during a drag."""
        scale = Scale((axes or state).pictured, state.options.log, state.options.root)
        return cls(state, scale, upload or Upload(), budget)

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

    def model(self, default: int) -> int:
        return default if self.chosen_model is None else self.chosen_model

    def shows(self, layer: Layer) -> bool:
        return is_on(layer, self.options) and (self.shows_truth or not layer.needs_truth)

    def plot(
        self,
        scene: Scene,
        name: str,
        axes: tuple[Axis, Axis],
        description: str,
        gesture: dict[str, Any] | None = None,
    ) -> Plot:
        """Begin one of the scene's graphs, zoomed as the link says."""
        x, y = zoomed(axes[0], name, "x", self.options), zoomed(axes[1], name, "y", self.options)
        plot = scene.plots[name] = Plot(x, y, description, gesture)
        return plot

    @property
    def data_axes(self) -> tuple[Axis, Axis]:
        return padded("x", *self.settings.span), self.scale.y

    @lazy
    def error_axes(self) -> tuple[Axis, Axis]:
        """Against flexibility."""
        tests = [expect(settings.problem, self.budget).test for settings in self.scale.settings]
        return models(self.family), self.scale.errors(tests)

    def error(self, value: float, digits: int = 4) -> str:
        """An error, or its root. Near a peak, digits would mean nothing."""
        if self._is_off_the_chart(value):
            return "off the chart"
        return amount(value**0.5 if self.options.root else value, digits)

    def true_error(self, name: str, model: int, true: Expectation | None = None) -> str:
        true = true or self.expected
        if self._is_off_the_chart(getattr(true, name)[model]):
            return "off the chart"
        return true_value(true, name, model, self.options.root)

    def _is_off_the_chart(self, error: float) -> bool:
        return self.scale.has_peak and OFF_THE_CHART * self.scale.errors().high < error < np.inf

    @property
    def error_word(self) -> str:
        return "root error" if self.options.root else "error"
