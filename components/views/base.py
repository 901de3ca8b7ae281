"""What a view is given, and what it returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from core import simulate
from core.arrays import Floats
from core.expectation.overall import SECONDS, Expectation, expect
from core.experiment.simulation import Run, errors_of_set
from core.learners import Errors, Family
from core.memo import lazy, memo
from core.settings.problem import Problem

from ..drawing import colours
from ..drawing.axes import Axis, Scale, padded
from ..drawing.markup import options
from ..drawing.plot import Plot
from ..state.actions import Action
from ..state.state import State
from ..state.work import seconds_for

DRAG_SECONDS = 0.015  # of work that a drag can keep up with
PREVIEW_SETS = 200

cached_run = memo(megabytes=24, key=lambda settings, *_: settings)(simulate)


class Upload(NamedTuple):
    """A visitor's file. The browser holds it, and sends it with each request that needs it."""

    content: bytes
    x: int | None
    y: int | None


@dataclass
class Scene:
    """What a view draws, by the id of the element that shows it."""

    plots: dict[str, Plot] = field(default_factory=dict)
    slots: dict[str, Markup] = field(default_factory=dict)
    values: dict[str, object] = field(default_factory=dict)  # of controls, where the view decides
    ranges: dict[str, tuple[float, float, float]] = field(default_factory=dict)  # of sliders
    idle: set[str] = field(default_factory=set)  # ids of controls and panels of no use just now
    disabled: set[str] = field(default_factory=set)  # the same, but keeping their place
    notices: list[str] = field(default_factory=list)
    problem: str = ""
    table: Callable[[], pd.DataFrame] | None = None  # to download
    points: tuple[Floats, Floats] | None = None  # the training set, if not the simulated one
    python: str = ""  # lines that reproduce the view, where the usual ones do not

    def offer_models(self, family: Family, model: int | None, may_be_none: bool = False) -> None:
        everyone = [("", "all models")] * may_be_none
        self.slots["model-input"] = options([*everyone, *enumerate(family.names)])
        self.values["model"] = model


@dataclass
class Context:
    """One request's state, and results that are computed when a view first asks for them."""

    state: State
    scale: Scale
    is_dragging: bool
    upload: Upload | None
    pause: Callable[[], object]  # lets other visitors' requests pass a long simulation

    def __post_init__(self) -> None:
        self.settings, self.options = self.state.settings, self.state.options
        self.family, self.problem = self.settings.family, Problem.of(self.settings)
        self.shows_truth = not self.options.hide
        self.shortcuts: list[str] = []  # taken to keep up with a drag

    @lazy
    def run(self) -> Run:
        settings = self.settings
        if self.is_dragging and settings.B > PREVIEW_SETS and seconds_for(settings) > DRAG_SECONDS:
            self.shortcuts.append(f"the first {PREVIEW_SETS} of {settings.B:,} sets")
            settings = settings.replace(B=PREVIEW_SETS)
        return cached_run(settings, lambda _: self.pause())

    @lazy
    def expected(self) -> Expectation:
        expected = expect(self.problem, DRAG_SECONDS if self.is_dragging else SECONDS)
        if expected.is_rough:
            self.shortcuts.append("rough true values")
        return expected

    @lazy
    def shown_errors(self) -> Errors:
        """Those of the training set that is shown."""
        return errors_of_set(self.settings, self.options.set)

    def model(self, default: int, family: Family | None = None) -> int:
        chosen = default if self.options.model is None else self.options.model
        return min(chosen, len(family or self.family) - 1)

    @property
    def x_axis(self) -> Axis:
        return padded("x", *self.settings.span)

    def draw_truth(self, plot: Plot) -> None:
        if self.shows_truth:
            at = np.linspace(-1, 1, 161 if self.settings.formula is None else 801)
            x, y = self.settings.span.to_x(at), self.settings.truth(at)
            plot.line(x, y, colours.TRUTH, "true f", width=4.5, pin=True)

    def draw_noise(self, plot: Plot) -> None:
        if self.shows_truth and (self.settings.sigma2 or not plot.y.log):
            plot.level(self.settings.sigma2, colours.NOISE, "noise σ²")


@dataclass(frozen=True)
class View:
    tab: str
    question: str
    layout: Sequence[Markup]
    draw: Callable[[Context], Scene]
    toolbar: Sequence[str]  # the controls above the graphs
    idle: Sequence[str] = ()  # the experiment's controls that do nothing here
    actions: Mapping[str, Action] = field(default_factory=dict)
    fits_n_points: bool = True  # so that n limits the degree
    uses_upload: bool = False  # in place of simulated data
