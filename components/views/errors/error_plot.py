"""Errors against flexibility: single sets, their averages and the true expectation."""

import numpy as np

from core import simulate

from ...drawing import axes, colours, layers
from ...drawing.layers import Layer
from ...drawing.markup import line_key
from ...drawing.plot import Plot
from ...drawing.words import counted
from ...state.actions import numbers
from ...state.picture import is_on, zoomed
from ...state.state import State, Values
from ..context import Context
from ..scene import Scene
from ..truth import draw_noise, mark_best

EACH_SET = Layer("each", "each set", colours.FAINT)
AVERAGES = Layer("averages", "averages")
THIS_SET = Layer("this", "this set", is_usual=False)
TRUE_TEST = Layer("true", "true test error", colours.TRUTH, is_usual=False, needs_truth=True)
LAYERS = (
    *(layers.TRAINING, layers.TEST, layers.IN_SAMPLE, EACH_SET),
    *(AVERAGES, THIS_SET, TRUE_TEST, layers.NOISE, layers.BEST),
)
INVITATION = "; click one"
THIN_LINES = 100
TAP_REACH = 0.04  # of the plot's height


def draw_errors(context: Context, scene: Scene, focus: int) -> None:
    run, x, shows = context.run, context.family.positions, context.shows
    summary = f"Errors of {counted(len(x), 'model')}. The table below gives the averages."
    gesture = {"tap": "open_line"} if shows(EACH_SET) and context.options.offers("set") else None
    plot = context.plot(scene, "error-plot", context.error_axes, summary, gesture)
    plot.gutter, keys = len("in-sample"), {}
    plot.mark_focus(x, focus)
    _mark_peak(context, plot)
    if shows(EACH_SET):
        opacity = max(0.14, min(0.6, 2 / np.sqrt(context.settings.B)))
        for layer, errors in ((layers.TRAINING, run.train), (layers.TEST, run.test)):
            if shows(layer):
                plot.bundle(
                    x, errors[:THIN_LINES], layer.colour, opacity, name=f"each {layer.name}"
                )
    draw_noise(context, plot)
    if shows(AVERAGES):
        _draw_averages(context, plot)
        kind = "average or median" if _needs_median(context) else "average"
        keys["thick"] = f"{kind} of {counted(run.settings.B, 'set')}"
    if shows(EACH_SET):
        keys["thin"] = f"first {min(THIN_LINES, run.settings.B)}" + INVITATION * bool(gesture)
    if shows(THIS_SET):
        _draw_this_set(context, plot)
        keys["dotted" if shows(AVERAGES) else "thick"] = f"set {context.options.set:,}"
    if shows(TRUE_TEST):
        true = np.where(context.problem.infinite, np.nan, context.expected.test)
        plot.dots(x, true, colours.TRUTH, 11, "true test", symbol="diamond-open", line={"width": 2})
        keys["diamond"] = "true test"
    has_many = shows(AVERAGES) or shows(EACH_SET)
    scene.slots["error-plot-title"] = "Many training sets" if has_many else "This set’s errors"
    scene.slots["error-plot-caption"] = line_key(keys)


def _mark_peak(context: Context, plot: Plot) -> None:
    family = context.family
    if (peak := family.peak(context.settings.n)) is not None:
        at, plot.marks_have_values = family.positions[family.values.index(peak)], False
        plot.upright(at, colours.TRUTH)
        plot.note(at, float(plot.y.at(0.01)), "  d = n − 1", colours.TRUTH, "top right")


def _needs_median(context: Context) -> bool:
    """With random x, a second descent shows in nothing else."""
    return context.shows_truth and context.scale.has_peak and bool(context.problem.infinite.any())


def _draw_averages(context: Context, plot: Plot) -> None:
    average, x, infinite = context.run.average, context.family.positions, context.problem.infinite
    style = {"width": 3, "pin": True, "size": 10 if len(x) < 12 else 8}
    if context.shows(layers.TRAINING):
        plot.series(x, average.train, colours.TRAIN, "training", **style)
    if context.shows(layers.IN_SAMPLE):
        plot.series(x, average.in_sample, colours.IN_SAMPLE, "in-sample", symbol=1, **style)
    if not context.shows(layers.TEST):
        return
    # Where the expectation is infinite the average estimates nothing, so it is not drawn.
    test, label = np.where(infinite, np.nan, average.test), "test"
    if _needs_median(context):
        test, label = context.run.median_test, "median test"
    plot.shade_infinite(x, infinite, height=0.88)
    plot.series(x, test, colours.TEST, label, symbol=2, **style)
    mark_best(context, plot, test)


def _draw_this_set(context: Context, plot: Plot) -> None:
    """Dotted beside the averages, and in their place without them."""
    x = context.family.positions
    kinds = zip((layers.TRAINING, layers.IN_SAMPLE, layers.TEST), context.shown_errors, strict=True)
    for layer, errors in ((layer, errors) for layer, errors in kinds if context.shows(layer)):
        name = f"this set: {layer.label}"
        if not context.shows(AVERAGES):
            plot.series(x, errors, layer.colour, layer.label, name=name, width=3, pin=True)
        elif layer != layers.IN_SAMPLE:
            plot.line(x, errors, layer.colour, name=name, dash="dot", width=3)


def open_nearest_set(state: State, text: str) -> Values:
    """Open the set whose thin line is nearest to a tap."""
    position, error = numbers(text, 2)
    settings, options, x = state.settings, state.options, state.settings.family.positions
    run = simulate(settings.replace(B=min(settings.B, THIN_LINES)))
    axis = axes.Scale(state.pictured, options.log, options.root).errors()
    axis = zoomed(axis, "error-plot", "y", options)
    shown = [run.train] * is_on(layers.TRAINING, options)
    shown += [run.test] * (is_on(layers.TEST, options) and not options.hide)
    heights = [np.interp(position, x, line) for lines in shown for line in axis.share(lines)]
    distances = np.abs(heights - axis.share(axis.meant(error)))
    is_hit = distances.min(initial=1) < TAP_REACH
    return {"set": int(distances.argmin()) % len(run.train)} if is_hit else {}
