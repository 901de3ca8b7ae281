"""Each slider's reach, which suits the problem's scale and always includes its value."""

import math
from decimal import Decimal

import numpy as np

from core import Settings
from core.learners import LEARNERS

from ..drawing.axes import round_up
from ..state.actions import TERMS
from ..state.state import State
from ..views.scene import Stop
from .controls import about_of

Range = tuple[float, float, float]  # its two ends, and its step

USUAL_SIZE = 10  # of y's standard deviation
# How far each term may then move f at the far end of the range.
TERM_REACH = (40, 200, 300, 300, 300, 300)
ROUND_COUNTS = np.outer(10 ** np.arange(7), [1, 1.5, 2, 3, 4, 5, 6, 8]).astype(int)


def slider_ranges(state: State) -> dict[str, Range]:
    settings, ranges = state.settings, {}
    values = {**dict(settings), **dict(state.options), "max_degree": state.asked_degree}
    for name in ("n", "max_degree", "fits", "folds", "holdout", "test_size"):
        slider, value = about_of(name).slider, values[name]
        assert slider
        high = (
            slider.high
            if value <= slider.high
            else max(value, min(round_up(value), _highest(name, state)))
        )
        ranges[name] = min(slider.low, value), high, slider.step
    if not state.options.hide:
        ranges |= {"sigma2": _noise_range(settings), **_coefficient_ranges(settings)}
    return ranges


def _highest(name: str, state: State) -> float:
    if name == "n":
        return min(Settings.highest("n"), LEARNERS[state.settings.learner].most_points)
    return (Settings if name in Settings.model_fields else type(state.options)).highest(name)


def set_count_stops(settings: Settings) -> list[Stop]:
    """B's slider runs over round numbers."""
    slider = about_of("B").slider
    assert slider
    counts = np.union1d(
        ROUND_COUNTS[ROUND_COUNTS.clip(max=slider.high) == ROUND_COUNTS], settings.B
    )
    return [(str(count), f"{count:,}") for count in counts]


def _noise_range(settings: Settings) -> Range:
    """Up to about f's own variance, where the noise drowns it."""
    usual = 1.1 * settings.truth.variance or USUAL_SIZE**2
    top = Decimal(f"{min(round_up(max(usual, settings.sigma2, 1e-30)), 1e12):.2g}")
    step = Decimal(10) ** (top / 20).adjusted() / 2
    return 0, float(top), float(step)


def _coefficient_ranges(settings: Settings) -> dict[str, Range]:
    """Each slider's ends and step. They suit f's size, and one of its stops is its value."""
    far = max(abs(settings.x_min), abs(settings.x_max))
    size = math.sqrt(settings.truth.variance + settings.sigma2) or USUAL_SIZE
    scale = 10.0 ** math.trunc(math.log10(max(size, 1e-30) / USUAL_SIZE))
    ranges = {}
    for power, reach in enumerate(TERM_REACH):
        limit = Decimal(f"{min(round_up(0.999 * reach * scale / far**power), 1e12):.2g}")
        step = Decimal(10) ** (limit / 20).adjusted()
        value = Decimal(repr((*settings.coefficients, *[0.0] * TERMS)[power]))
        # The window moves in whole limits, so that it holds still while the value steps.
        middle = (value / limit).to_integral_value() * limit if abs(value) > limit else 0
        middle += value - (value / step).to_integral_value() * step
        ranges[f"c{power}"] = (float(middle - limit), float(middle + limit), float(step))
    return ranges
