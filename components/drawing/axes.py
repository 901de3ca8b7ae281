"""Axes whose ranges come from the settings and never from one wild fit."""

import html
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core import Settings
from core.arrays import Floats
from core.learners import Learner

from . import colours

MOST_TICKS = 8


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    log: bool = False
    ticks: tuple[tuple[float, str], ...] = ()

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis the values lie: 0 at the low end and 1 at the high end."""
        values = np.asarray(values, dtype=float)
        if self.log:
            logs = np.log(np.maximum(values, 1e-300)) - math.log(self.low)
            return np.asarray(logs / math.log(self.high / self.low))
        return (values - self.low) / (self.high - self.low)

    def at(self, share: ArrayLike) -> Floats:
        share = np.asarray(share, dtype=float)
        if self.log:
            return self.low * (self.high / self.low) ** share
        return self.low + share * (self.high - self.low)

    def layout(self) -> dict[str, Any]:
        # Plotly reads tags and %{...} in a title, and a title may be a user's column name.
        title = html.escape(self.title, quote=False).replace("%{", "%&#123;")
        ends = [self.low, self.high]
        layout: dict[str, Any] = {
            "title": {"text": title, "standoff": 6},
            "type": "log" if self.log else "linear",
            "range": [math.log10(end) for end in ends] if self.log else ends,
            "fixedrange": True,
            "zeroline": False,
            "gridcolor": colours.GRID,
            "exponentformat": "power",
            "minexponent": 4,
            "nticks": 7,
            "automargin": not 0.1 < max(map(abs, ends)) < 1e4,
        }
        if self.ticks:
            positions, labels = zip(*self.ticks, strict=True)
            layout |= {"tickvals": positions, "ticktext": labels, "tickangle": 0}
            layout["automargin"] = max(map(len, labels)) > 5
        elif self.log:
            layout["dtick"] = max(1, math.ceil(math.log10(self.high / self.low) / 6))
        return layout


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
    step = round_up((high - low) / 12)
    return Axis(title, math.floor(low / step) * step, math.ceil(high / step) * step)


def errors_up_to(top: float, floor: float, log: bool, title: str = "Mean squared error") -> Axis:
    top = round_up(top)
    if log:
        return Axis(title, round_up(max(floor, top * 1e-5)) / 5, top * 30, log=True)
    return Axis(title, -0.015 * top, top)


def models(family: Learner) -> Axis:
    positions = family.positions
    room = max(0.04 * np.ptp(positions), np.diff(positions).min(initial=1) / 2)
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


class Scale(NamedTuple):
    """Axes that hold the pictures of all these settings."""

    settings: Sequence[Settings]
    log: bool

    @property
    def y(self) -> Axis:
        ends = [
            end + side * (2.4 * math.sqrt(each.sigma2) + 0.4 * math.sqrt(each.truth.variance))
            for each in self.settings
            for end, side in zip(each.truth.extent, (-1, 1), strict=True)
        ]
        return rounded("y", min(ends), max(ends))

    @property
    def has_peak(self) -> bool:
        """Then errors run over so many decades that only a log axis shows them."""
        return any(each.family.peak(each.n) is not None for each in self.settings)

    def errors(self) -> Axis:
        # The constant's test error sets the scale; with f flat, the others rise above it.
        top = max(
            max(1.25 * (each.truth.variance + each.sigma2) * (1 + 1 / each.n), 2.3 * each.sigma2)
            for each in self.settings
        )
        axis = errors_up_to(top, min(s.sigma2 for s in self.settings), self.log or self.has_peak)
        return axis._replace(high=axis.high * 300) if self.has_peak else axis


def bar_room(positions: Floats) -> Floats:
    """The distance from each model to its nearer neighbour."""
    gaps = np.r_[1, np.diff(positions), 1]
    return np.minimum(gaps[1:], gaps[:-1])
