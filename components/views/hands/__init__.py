"""One sample, hands on: a frozen fit meets fresh data, and its points can be edited."""

from contextlib import suppress
from typing import Any

import htpy as h
import numpy as np

from core import errors_of
from core.experiment.fitted import Fitted
from core.settings.problem import Problem

from ...drawing import axes, colours, layers
from ...drawing.fits import describe_fit, draw_fit, draw_points
from ...drawing.layers import Layer
from ...drawing.markup import join, paragraphs
from ...drawing.panels import holder, pair, panel, section, table_panel, takeaways
from ...drawing.plot import Plot
from ...drawing.words import counted, titles
from ...state.options import MOST_POINTS
from ...state.state import State
from .. import scripts
from ..context import Context
from ..scene import Scene
from ..truth import draw_truth, sample_errors
from ..view import View
from .editing import ACTIONS, Point, current_points, rounded
from .fresh_data import draw_fresh_data
from .optimism import OPTIMISM, optimism_table, optimism_to_download

EDITOR = Layer(
    "editor",
    "Edit by typing",
    is_usual=False,
    controls=("point", "point_x", "point_y", "add_point", "delete_point"),
    holds=("editor",),
)
# The view is nothing without these two, so switching them off elsewhere leaves them on here.
OWN = {
    layers.POINTS: layers.POINTS._replace(name="handles"),
    layers.FIT: layers.FIT._replace(name="frozen"),
}
LAYERS = (layers.TRUE_F, layers.RESIDUALS, *OWN.values())
ERROR_LAYERS = (layers.TRAINING, layers.IN_SAMPLE, layers.TEST)


def draw(context: Context) -> Scene:
    scene, settings, options = Scene(), context.settings, context.options
    points, size = current_points(context.state), _sample_size(context.state)
    numbered, offered = context.state.numbered(size), context.state.offered(size)
    family = offered.within(size).labelled(size) if options.points else context.family
    names = [*titles(family), *map(offered.parameter.name, numbered[len(family) :])]
    model = _fairly_flexible(context.problem._replace(family=family))
    model = model if options.model is None else min(options.model, len(names) - 1)
    value = numbered[model]
    scene.offer_models(names, model)
    plot = _draw_editor(context, scene, points)
    x, y = np.reshape(points, (-1, 2)).T
    scene.points = x, y
    if context.shows_truth:
        scene.table = lambda: optimism_to_download(context)
    else:
        scene.idle.add("redraw")
    if context.shows(OPTIMISM):
        scene.slots["optimism-table"] = optimism_table(context, value)
    else:
        scene.idle.add("B")

    errors = None
    if model < len(family):
        with suppress(ValueError):  # the x are too few, or too close together
            degree = offered.curve_degree(value) if "max_degree" in offered.settings else 0
            narrowed = settings.replace(n=len(x), max_degree=degree)
            errors = errors_of(x, y, narrowed) if options.points else context.shown_errors
    if errors is None:
        needed = max(2, offered.points_needed(value))
        _draw_no_fit(context, scene, offered.parameter.name(value), needed, len(np.unique(x)))
    else:
        fit = Fitted.to_points(family, settings.span, x, y)
        draw_fit(plot, fit, model, lambda layer: context.shows(OWN.get(layer, layer)))
        scene.slots["hands-plot-caption"] = sample_errors(context, errors, model)
        scene.slots["hands-takeaways"] = paragraphs(
            *(draw_fresh_data(context, scene, fit, model, errors) if context.shows_truth else ()),
            describe_fit(fit, model),
        )
        scene.python = lambda: scripts.of_hands(context, (x, y), narrowed, model)
    if context.shows(OWN[layers.POINTS]):
        draw_points(plot, x, y, size=13)
    return scene


def _sample_size(state: State) -> int:
    return max(2, len(current_points(state))) if state.options.points else state.settings.n


def _fairly_flexible(problem: Problem) -> int:
    count = len(problem.family)
    return min(count - 1, 5 if problem.family.peak(problem.n) else max(5, count * 2 // 3))


def _draw_editor(context: Context, scene: Scene, points: list[Point]) -> Plot:
    options = context.options
    gesture: dict[str, Any] = {"handles": points, "drag": "move_point", "tap": "add_point"}
    gesture |= {"choose": "point", "double": "delete_point"}
    if len(points) > MOST_POINTS:
        scene.notices.append(f"Points can be moved only when there are at most {MOST_POINTS}.")
    can_edit = len(points) <= MOST_POINTS and context.shows(OWN[layers.POINTS])
    summary = f"{counted(len(points), 'training point')} and one fit. They can be edited by typing."
    plot = context.plot(
        scene, "hands-plot", context.data_axes, summary, gesture if can_edit else None
    )
    draw_truth(context, plot)
    scene.idle.add("set" if options.points else "restore")
    if options.point is not None and options.point < len(points):
        x, y = points[options.point]
        plot.rings([x], [y], colours.TRUTH, size=24)
        scene.values |= dict(
            zip(("point_x", "point_y"), rounded(context.state, [(x, y)])[0], strict=True)
        )
    else:
        scene.disabled |= {"point_x", "point_y", "delete_point"}
        scene.values |= dict.fromkeys(["point", "point_x", "point_y"])
    if options.points:
        edited = counted(len(points), "edited point")
        scene.notices.append(f"Your {edited} stay, whatever n and the seed are.")
    if outside := options.points and len(options.points) - len(points):
        scene.notices.append(
            f"Left out: {counted(outside, 'edited point')} outside the range of x."
        )
    return plot


def _draw_no_fit(context: Context, scene: Scene, name: str, needed: int, distinct: int) -> None:
    reason = (
        f"Too few distinct x: {name} needs {needed} that are well apart, and these "
        f"points have {distinct}. Add a point{', or choose a simpler model' * (needed > 2)}."
    )
    scene.notices.append(reason)
    scene.slots["hands-plot-caption"] = join(f"There is no unique {name} fit.")
    scene.slots["hands-takeaways"] = join()
    context.plot(scene, "redraw-plot", (axes.counts("Draws", 10), context.scale.errors()), reason)
    scene.disabled.add("redraw")


VIEW = View(
    tab="Hands on",
    question="What would this fit do on new data?",
    layout=[
        pair(
            panel(
                "hands-plot",
                "One training set",
                layers=LAYERS,
                in_row=2,
                holds=["set", "restore"],
            ),
            panel(
                "redraw-plot",
                "Its mean error on new data",
                "needs-truth",
                layers=ERROR_LAYERS,
                shows_errors=True,
            ),
            kind="stage",
        ),
        pair(
            h.p(class_="hint notes")[
                "Drag a point, tap to add one, or double-tap one to delete it."
            ],
            holder("redraw"),
            kind="beneath",
        ),
        h.div(class_="notes centred")[takeaways("hands", OPTIMISM, EDITOR)],
        section(EDITOR, h.div(id="editor", class_="beneath")[[*map(holder, EDITOR.controls)]]),
        section(OPTIMISM, pair(table_panel("optimism-table", "Optimism by model"), kind="one")),
    ],
    draw=draw,
    toolbar=("model", "set", "redraw", "restore", "log", *EDITOR.controls),
    layers=(*LAYERS, *ERROR_LAYERS, OPTIMISM, EDITOR),
    actions=ACTIONS,
    fits_n_points=False,
    simulates=lambda options: not options.hide,
    sample_size=_sample_size,
    default_model=_fairly_flexible,
)
