"""One sample, hands on: a frozen fit meets fresh data, and its points can be edited."""

from contextlib import suppress

import numpy as np

from core import errors_of
from core.experiment.fitted import Fitted
from core.experiment.redraws import Redraws, redraw
from core.learners import Errors, Learner

from ...drawing import axes, colours
from ...drawing.fits import CURVE, describe_fit, draw_points, three_errors
from ...drawing.markup import join, paragraphs, tag
from ...drawing.panels import pair, panel, table_panel, takeaways
from ...drawing.plot import Plot
from ...drawing.script import script
from ...drawing.words import amount, counted
from ...state.state import State
from ..context import Context
from ..scene import Scene
from ..truth import draw_truth
from ..view import View
from .editing import ACTIONS, Point, current_points, rounded
from .optimism import optimism_table, optimism_to_download

# What each kind of draw is called, and the error that its mean approaches.
KINDS = {
    "same_x": ("New y, same x", "in-sample", colours.IN_SAMPLE),
    "fresh_x": ("New x and y", "test", colours.TEST),
}


def draw(context: Context) -> Scene:
    scene, settings, options = Scene(), context.settings, context.options
    points = current_points(context.state)
    size = _sample_size(context.state)
    numbered, offered = context.state.numbered(size), context.state.offered(size)
    family = offered.within(size).labelled(size) if options.points else context.family
    names = [*family.names, *map(offered.parameter.name, numbered[len(family) :])]
    model = (
        _fairly_flexible(family) if options.model is None else min(options.model, len(names) - 1)
    )
    value = numbered[model]
    scene.offer_models(names, model)
    plot = _draw_editor(context, scene, points)
    x, y = np.reshape(points, (-1, 2)).T
    scene.points = x, y
    if context.shows_truth:
        scene.slots["optimism-table"] = optimism_table(context, value)
        scene.table = lambda: optimism_to_download(context)
    else:
        scene.idle |= {"redraw", "B"}

    errors = None
    if model < len(family):
        with suppress(ValueError):  # the x are too few, or too close together
            degree = offered.curve_degree(value) if "max_degree" in offered.settings else 0
            narrowed = settings.replace(n=len(x), max_degree=degree)
            errors = errors_of(x, y, narrowed) if options.points else context.shown_errors
    if errors is None:
        needed = max(2, offered.points_needed(value))
        _draw_no_fit(context, scene, names[model], needed, len(np.unique(x)))
    else:
        fit = Fitted.to_points(family, settings.span, x, y)
        curve, colour = fit.curves(CURVE)[model, :, 0], colours.of_model(model, len(names))
        plot.line(settings.span.to_x(CURVE), curve, colour, names[model], width=4, pin=True)
        scene.slots["hands-plot-caption"] = join(
            describe_fit(fit, model),
            three_errors(errors, model, context.shows_truth, context.test_error),
        )
        _draw_fresh_data(context, scene, fit, model, errors)
        scene.python = script(
            "from core import Settings, errors_of",
            narrowed,
            f"x = {x.tolist()}",
            f"y = {y.tolist()}",
            "print(errors_of(x, y, settings))",
        )
    draw_points(plot, x, y, size=12)
    return scene


def _sample_size(state: State) -> int:
    return max(2, len(current_points(state))) if state.options.points else state.settings.n


def _fairly_flexible(family: Learner) -> int:
    return min(len(family) - 1, max(5, len(family) * 2 // 3))


def _draw_editor(context: Context, scene: Scene, points: list[Point]) -> Plot:
    options = context.options
    plot = scene.plots["hands-plot"] = Plot(
        context.x_axis,
        context.scale.y,
        f"{counted(len(points), 'training point')} and one fit. The controls above edit them too.",
        gesture={"handles": points, "drag": "move_point", "tap": "add_point"}
        | {"choose": "point", "double": "delete_point"},
    )
    plot.gutter = len("quadratic")
    draw_truth(context, plot)
    scene.disabled |= {"set"} if options.points else {"restore"}
    if options.point is not None and options.point < len(points):
        x, y = points[options.point]
        plot.rings([x], [y], colours.TRUTH, size=24)
        scene.values |= dict(
            zip(("point_x", "point_y"), rounded(context.state, [(x, y)])[0], strict=True)
        )
    else:
        scene.disabled |= {"point_x", "point_y", "delete_point"}
        scene.values |= dict.fromkeys(["point", "point_x", "point_y"])
    if options.points and len(points) != context.settings.n:
        scene.notices.append(
            f"The fit uses your {counted(len(points), 'edited point')}, whatever n is."
        )
    if outside := options.points and len(options.points) - len(points):
        scene.notices.append(
            f"Left out: {counted(outside, 'edited point')} outside the range of x."
        )
    return plot


def _draw_no_fit(context: Context, scene: Scene, name: str, needed: int, distinct: int) -> None:
    reason = (
        f"Too few distinct x: {name} needs {needed} that are well apart, and these "
        f"points have {distinct}. Add a point{', or choose a stiffer model' * (needed > 2)}."
    )
    scene.notices.append(reason)
    scene.slots["hands-plot-caption"] = join(f"There is no unique {name} fit.")
    scene.slots["hands-takeaways"] = join()
    scene.plots["redraw-plot"] = Plot(axes.counts("Draws", 10), context.scale.errors(), reason)
    scene.disabled.add("redraw")


def _draw_fresh_data(
    context: Context, scene: Scene, fit: Fitted, model: int, errors: Errors
) -> None:
    hint = "Drag a point, tap to add one, or double-tap to delete."
    if not context.shows_truth:
        scene.slots["hands-takeaways"] = paragraphs("Fresh data come from the hidden truth.", hint)
        return
    options = context.options
    targets = {"same_x": errors.in_sample[model], "fresh_x": errors.test[model]}
    most = max(10, int(axes.round_up(max(options.same_x, options.fresh_x))))
    low, high = sorted(targets.values())
    y_axis = axes.errors_up_to(max(1.5 * high, context.scale.errors().high / 4), 0, log=False)
    if high > 8 * low > 0:  # a wild fit would flatten the other errors
        y_axis = axes.Axis(y_axis.title, axes.round_up(low) / 20, 2 * y_axis.high, log=True)
    plot = scene.plots["redraw-plot"] = Plot(
        axes.counts("Draws averaged", most),
        y_axis,
        "The frozen fit's mean error on fresh data, beside its three errors.",
    )
    plot.level(errors.train[model], colours.TRAIN, "training")
    sentences = []
    for kind, (label, target, colour) in KINDS.items():
        plot.level(targets[kind], colour, target)
        progress = "Press it: the mean error will head for"
        if count := getattr(options, kind):
            fresh = redraw(fit, model, context.settings, count, kind == "fresh_x", context.budget)
            count = len(fresh.running_mean)
            draw_mean = plot.series if count <= 30 else plot.line
            draw_mean(np.arange(count) + 1, fresh.running_mean, colour, name=label, width=3)
            progress = (
                f"After {counted(count, 'draw')} the mean error is "
                f"{amount(fresh.running_mean[-1])}, on its way to"
            )
            if kind == options.drawn:
                _draw_newest(scene.plots["hands-plot"], fresh, colour)
        goal = f" {progress} the {target} error, {amount(targets[kind])}."
        sentences.append([tag("b", f"{label}."), goal])
    scene.slots["redraw-plot-caption"] = join(
        "Dashed: the frozen fit’s exact errors. Solid: the mean of the draws so far."
    )
    scene.slots["hands-takeaways"] = paragraphs(*sentences, hint)


def _draw_newest(plot: Plot, fresh: Redraws, colour: str) -> None:
    plot.bundle(fresh.x[:, None], np.column_stack([fresh.y, fresh.predicted]), colour, 0.7, 1.5)
    plot.dots(fresh.x, fresh.y, colour, 9 if len(fresh.x) <= 100 else 4, symbol="diamond")


VIEW = View(
    tab="Hands on",
    question="What would this one fit do on new data?",
    layout=[
        pair(
            panel("hands-plot", "One fit: drag, add or delete its points"),
            panel("redraw-plot", "Its mean error on fresh data", "needs-truth"),
        ),
        pair(
            table_panel("optimism-table", "Optimism by model", "needs-truth"),
            takeaways("hands"),
            kind="tabled",
        ),
    ],
    draw=draw,
    toolbar=(
        *("model", "set", "redraw"),
        *("point", "point_x", "point_y", "add_point", "delete_point", "restore"),
    ),
    actions=ACTIONS,
    fits_n_points=False,
    simulates=lambda options: not options.hide,
    sample_size=_sample_size,
    default_model=_fairly_flexible,
)
