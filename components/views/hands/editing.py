"""Move, add and delete the points of one training set."""

import math
from functools import partial

import numpy as np

from core.experiment.fitted import Fitted
from core.refusals import SettingError

from ...drawing.axes import Scale
from ...state.actions import Action, numbers
from ...state.options import MOST_POINTS, MOST_REDRAWS
from ...state.state import State, Values

Point = tuple[float, float]


def current_points(state: State) -> list[Point]:
    """The edited points that lie in the range, or else the simulated ones."""
    if state.options.points:
        return [point for point in state.options.points if _is_in_range(state, point)]
    x, y = Fitted.one_set(state.settings, state.options.set).points()
    return list(zip(x.tolist(), y.tolist(), strict=True))


def _is_in_range(state: State, point: Point) -> bool:
    return state.settings.x_min <= point[0] <= state.settings.x_max


def _stored(state: State, points: list[Point], chosen: int | None) -> Values:
    """Points outside the range are kept, for when it widens again."""
    outside = (point for point in state.options.points if not _is_in_range(state, point))
    return {"points": (*points, *outside), "point": chosen}


def _editable(state: State) -> list[Point]:
    points = current_points(state)
    if len(points) > MOST_POINTS:
        raise SettingError(f"Up to {MOST_POINTS} points can be edited. Lower n.")
    return points if state.options.points else rounded(state, points)


def rounded(state: State, points: list[Point]) -> list[Point]:
    """To far less than a pixel, which keeps the link short."""
    low, high = state.settings.span
    y_axis = Scale([state.settings]).y
    x_digits, y_digits = (
        5 - math.floor(math.log10(size)) for size in (high - low, y_axis.high - y_axis.low)
    )
    return [(min(max(round(x, x_digits), low), high), round(y, y_digits)) for x, y in points]


def _chosen(points: list[Point], index: float | None) -> int:
    if index is None or not 0 <= index < len(points):
        raise SettingError(f"Choose a point first, from 0 to {len(points) - 1}.", "point")
    return int(index)


def _move(state: State, text: str) -> Values:
    index, x, y = numbers(text, 3)
    points = _editable(state)
    points[_chosen(points, index)] = rounded(state, [(x, y)])[0]
    return _stored(state, points, int(index))


def _type(coordinate: int, state: State, text: str) -> Values:
    (value,), points = numbers(text, 1), _editable(state)
    index, (low, high) = _chosen(points, state.options.point), state.settings.span
    if coordinate == 0 and not low <= value <= high:
        raise SettingError(
            f"A point's x must be from {low:g} to {high:g}; got {value:g}.", "point_x"
        )
    points[index] = (points[index][0], value) if coordinate else (value, points[index][1])
    return _stored(state, points, index)


def _add(state: State, text: str) -> Values:
    """At the pointer, or from the keyboard in the middle of the picture."""
    points = _editable(state)
    middle = float(np.mean(state.settings.span)), float(np.mean([y for _, y in points] or 0))
    x, y = numbers(text, 2) if text else middle
    if len(points) == MOST_POINTS:
        raise SettingError(f"There can be at most {MOST_POINTS} edited points.")
    return _stored(state, points + rounded(state, [(x, y)]), len(points))


def _delete(state: State, text: str) -> Values:
    points = _editable(state)
    index = _chosen(points, numbers(text, 1)[0] if text else state.options.point)
    if len(points) <= 2:
        raise SettingError("A training set needs at least 2 points.")
    return _stored(state, points[:index] + points[index + 1 :], None)


def _redraw(kind: str, state: State, text: str) -> Values:
    count = getattr(state.options, kind) + int(numbers(text, 1)[0])
    return {kind: min(count, MOST_REDRAWS), "drawn": kind}


ACTIONS: dict[str, Action] = {
    "move_point": _move,
    "add_point": _add,
    "delete_point": _delete,
    "point_x": partial(_type, 0),
    "point_y": partial(_type, 1),
    "draw_same_x": partial(_redraw, "same_x"),
    "draw_fresh_x": partial(_redraw, "fresh_x"),
}
