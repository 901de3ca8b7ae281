"""Axes whose ranges come from the settings and never from one wild fit."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core import Settings
from core.arrays import Floats
from core.learners import Learner
from core.memo import lazy

from . import colours
from .words import brief

MOST_TICKS = 8
FLATTENS = 4  # times the usual top of an axis


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    log: bool = False
    ticks: tuple[tuple[float, str], ...] = ()
    root: bool = False  # it shows the square roots of its values

    def shown(self, values: ArrayLike) -> Floats:
        values = np.asarray(values, dtype=float)
        return np.copysign(np.sqrt(np.abs(values)), values) if self.root else values

    def meant(self, shown: ArrayLike) -> Floats:
        shown = np.asarray(shown, dtype=float)
        return shown * np.abs(shown) if self.root else shown

    @property
    def ends(self) -> list[float]:
        """As they are shown."""
        return self.shown([self.low, self.high]).tolist()

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis the values lie: 0 at the low end and 1 at the high end."""
        values, (low, high) = self.shown(values), self.ends
        if self.log:
            return (np.log(np.maximum(values, 1e-300)) - math.log(low)) / math.log(high / low)
        return (values - low) / (high - low)

    def at(self, share: ArrayLike) -> Floats:
        share, (low, high) = np.asarray(share, dtype=float), self.ends
        return self.meant(low * (high / low) ** share if self.log else low + share * (high - low))

    def zoomed(self, low: float, high: float) -> "Axis":
        """To ends as they are shown. A log axis cannot reach 0, so it keeps its own end there."""
        low, high = self.meant([low, high]).tolist()
        if self.log and low <= 0:
            low = self.low
        return self._replace(low=low, high=high) if low < high else self

    def layout(self) -> dict[str, Any]:
        title, ends = literal(self.title), self.ends
        layout: dict[str, Any] = {
            "title": {"text": title, "standoff": 6, "font": {"size": 14}},
            "type": "log" if self.log else "linear",
            "range": [math.log10(end) for end in ends] if self.log else ends,
            "fixedrange": True,
            "zeroline": False,
            "gridcolor": colours.GRID,
            "exponentformat": "power",
            "minexponent": 4,
            "nticks": 8,
            "automargin": not 0.3 < max(map(abs, ends)) < 1e3 or (self.log and ends[0] < 0.01),
        }
        if ticks := self.ticks or (_log_ticks(*ends) if self.log else ()):
            positions, labels = zip(*ticks, strict=True)
            layout |= {"tickvals": positions, "ticktext": labels, "tickangle": 0}
            layout["automargin"] = max(map(len, labels)) > 4
        return layout


def literal(text: str) -> str:
    """Plotly reads tags, %{...} and $...$, and a text may name a user's column."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def _log_ticks(low: float, high: float) -> tuple[tuple[float, str], ...]:
    decades = math.log10(high / low)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    steps = (1,) if decades > 2.6 else (1, 2, 5) if decades > 0.8 else ()
    values = [step * 10.0**power for power in powers[:: math.ceil(decades / 7)] for step in steps]
    return tuple((value, brief(value).removeprefix("1×")) for value in values)


def round_up(value: float) -> float:
    """The next round number, so that a small change of a setting seldom moves an axis."""
    if value <= 1e-280:
        return 1.0
    decade = 10.0 ** math.floor(math.log10(value))
    return next(step * decade for step in (1, 1.5, 2, 3, 4, 6, 8, 10, 15) if step * decade >= value)


def padded(title: str, low: float, high: float, share: float = 0.02) -> Axis:
    room = max(share * (high - low), 1e-12 * max(abs(low), abs(high))) or 1
    return Axis(title, low - room, high + room)


def rounded(title: str, low: float, high: float) -> Axis:
    _, low, high, *_ = padded(title, low, high)
    step = round_up((high - low) / 24)
    return Axis(title, math.floor(low / step) * step, math.ceil(high / step) * step)


def errors_up_to(
    top: float, floor: float, log: bool, root: bool = False, title: str = "Mean squared error"
) -> Axis:
    top, title = round_up(top), f"Root {title.lower()}" if root else title
    if log:
        return Axis(title, round_up(max(floor, top * 1e-5)) / 5, top * 30, log=True, root=root)
    return Axis(title, -top * 0.015 ** (1 + root), top, root=root)


def models(family: Learner) -> Axis:
    positions = family.positions
    room = max(0.04 * np.ptp(positions), np.diff(positions).min(initial=1) / 2.5)
    least = np.ptp(positions) / MOST_TICKS * (1.4 if max(map(len, family.ticks)) > 3 else 0.9)
    ticks: list[tuple[float, str]] = []
    for position, label in zip(positions.tolist(), family.ticks, strict=True):
        if not ticks or position - ticks[-1][0] >= least:
            ticks.append((position, label))
    return Axis(family.axis_label, positions[0] - room, positions[-1] + room, ticks=tuple(ticks))


def counts(title: str, most: int, least: int = 1) -> Axis:
    """A logarithmic axis of whole numbers."""
    steps = (1, 2, 5) if most <= 200 else (1,)
    values = [step * 10**power for power in range(7) for step in steps]
    ticks = tuple((value, f"{value:,}") for value in values)
    return Axis(title, least * 0.93, max(most, 2 * least) * 1.07, True, ticks)


@dataclass
class Scale:
    """Axes that hold the pictures of all these settings."""

    settings: Sequence[Settings]
    log: bool = False
    root: bool = False

    @property
    def y(self) -> Axis:
        ends = [
            end + side * (2.1 * math.sqrt(each.sigma2) + 0.25 * math.sqrt(each.truth.variance))
            for each in self.settings
            for end, side in zip(each.truth.extent, (-1, 1), strict=True)
        ]
        return rounded("y", min(ends), max(ends))

    @lazy
    def has_peak(self) -> bool:
        """Then errors run over so many decades that only a log axis shows them."""
        return any(each.offered(each.n).peak(each.n) is not None for each in self.settings)

    def errors(self, true_tests: Sequence[Floats] = (), title: str = "Mean squared error") -> Axis:
        """Given each picture's true test errors, it fits those that are the point of it."""
        top = max(starmap(_top_error, zip_longest(self.settings, true_tests)))
        floor = min(each.sigma2 for each in self.settings)
        axis = errors_up_to(top, floor, self.log or self.has_peak, self.root, title)
        return axis._replace(high=axis.high * 300) if self.has_peak else axis


def _top_error(settings: Settings, tests: Floats | None) -> float:
    # The simplest model sets the scale. With f flat, the others rise above it.
    constant, least = (
        (settings.truth.variance + settings.sigma2) * (1 + 1 / settings.n),
        2.3 * settings.sigma2,
    )
    usual = max(1.15 * constant, least)
    if tests is None:
        return usual
    # The best model's neighbours make it the best, so they fit, unless they would flatten all else.
    best = int(tests.argmin())
    near = tests[max(0, best - 1) : best + 2]
    reach = 1.05 * near[near < FLATTENS * usual].max(initial=0)
    return max(min(usual, 1.4 * tests[0]), least, reach) or usual


def bar_room(positions: Floats) -> Floats:
    """The distance from each model to its nearer neighbour."""
    gaps = np.r_[1, np.diff(positions), 1]
    return np.minimum(gaps[1:], gaps[:-1])
