"""The numbers that are fitted, and axes that show them in the file's own terms."""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.files.dates import spelled_dates
from core.files.points import logarithms

from ...drawing import axes
from ...drawing.words import brief

MOST_TICKS = 5
CALENDAR = -719_162, 2_932_896  # the years 1 to 9999, in days from 1970
DATE_STEPS = {
    "s": ((1, 5, 15, 30), "{:%H:%M:%S}"),
    "m": ((1, 5, 15, 30), "{:%H:%M}"),
    "h": ((1, 3, 6, 12), "{:%d %b %Hh}"),
    "D": ((1, 2, 3, 7, 14), "{:%d %b %y}"),
    "M": ((1, 2, 3, 6), "{:%b %Y}"),
    "Y": ((1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000), "{:%Y}"),
}


class Scaled(NamedTuple):
    name: str
    values: Floats
    is_log: bool = False
    first_day: float | None = None  # if the values count days from it

    @classmethod
    def of(cls, name: str, given: list[float], is_log: bool, is_dated: bool = False) -> "Scaled":
        values = np.array(given)
        if is_dated and given:
            first_day = float(math.floor(values.min()))
            return cls(name, values - first_day, first_day=first_day)
        return cls(name, logarithms(name, values) if is_log else values, is_log)

    def meaning(self, letter: str) -> list[str]:
        """What an equation's letter stands for, unless that is the column as it is."""
        if self.first_day is not None:
            return [f"{letter} counts days from {spelled_dates(np.array([self.first_day]))[0]}"]
        return [f"{letter} is log₁₀ of {self.name}"] * self.is_log

    def axis(self, longest_title: int, padding: float = 0.02) -> axes.Axis:
        title = self.name[:longest_title] + ", log scale" * self.is_log
        axis = axes.padded(title, self.values.min(), self.values.max(), padding)
        if self.first_day is not None:
            return axis._replace(ticks=_date_ticks(axis, self.first_day))
        return axis._replace(ticks=_log_ticks(axis)) if self.is_log else axis


def _log_ticks(axis: axes.Axis) -> tuple[tuple[float, str], ...]:
    """The roundest values of which at least three lie on the axis."""
    decades = np.arange(math.floor(axis.low), math.ceil(axis.high) + 1)
    for steps in ((1,), (1, 3), (1, 2, 5), range(1, 10)):
        places = np.add.outer(decades, np.log10(steps)).ravel()
        if len(places := places[(axis.low <= places) & (places <= axis.high)]) >= 3:
            break
    else:
        places = np.linspace(axis.low, axis.high, 5)[1:-1]
    every = math.ceil(len(places) / (MOST_TICKS + 1))
    return tuple((place, brief(10**place, 5)) for place in places[::every].tolist())


def _date_ticks(axis: axes.Axis, first_day: float) -> tuple[tuple[float, str], ...]:
    """At the finest round step that does not crowd them."""
    days = np.clip(np.add([axis.low, axis.high], first_day), *CALENDAR)
    ends = (days * 86400).astype("datetime64[s]")
    for unit, (steps, spelling) in DATE_STEPS.items():
        first, last = ends.astype(f"datetime64[{unit}]").astype(int).tolist()
        for step in (step for step in steps if last - first < step * MOST_TICKS):
            counts = np.arange(first + 1, last + 1)
            counts = counts[(counts + 1970 * (unit == "Y")) % step == 0]
            dates = counts.astype(f"datetime64[{unit}]").astype("datetime64[s]")
            places = dates.astype(float) / 86400 - first_day
            return tuple(zip(places.tolist(), map(spelling.format, dates.tolist()), strict=True))
    return ()
