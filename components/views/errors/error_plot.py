"""Errors against flexibility: single sets, their averages and the true expectation."""

import numpy as np

from core import simulate
from core.experiment.verdict import best_model

from ...drawing import axes, colours
from ...drawing.markup import line_key
from ...drawing.plot import Plot
from ...drawing.words import amount, counted
from ...state.actions import numbers
from ...state.state import State, Values
from ..context import Context
from ..scene import Scene
from ..truth import draw_noise

THIN_LINES = 100
TAP_REACH = 0.04  # of the plot's height


def draw_errors(context: Context, scene: Scene) -> None:
    run, family, x = context.run, context.family, context.family.positions
    shown = context.shown_errors
    plot = scene.plots["error-plot"] = Plot(
        axes.models(family),
        context.scale.errors(),
        f"Errors of {counted(len(family), 'model')}. The table below gives the averages.",
        gesture={"tap": "open_line"},
    )
    plot.gutter = len("in-sample")
    if (peak := family.peak(context.settings.n)) is not None:
        at, plot.marks_have_values = x[family.values.index(peak)], False
        plot.upright(at, colours.TRUTH)
        plot.note(at, float(plot.y.at(0.04)), " d = n − 1", colours.TRUTH, "top right")
    opacity = max(0.16, min(0.6, 2 / np.sqrt(run.settings.B)))
    plot.bundle(x, run.train[:THIN_LINES], colours.TRAIN, opacity)
    if context.shows_truth:
        plot.bundle(x, run.test[:THIN_LINES], colours.TEST, opacity)
        draw_noise(context, plot)
    plot.series(x, run.average.train, colours.TRAIN, "training", width=4, pin=True)
    keys = {
        "thick": f"average of {run.settings.B:,}",
        "thin": f"first {min(THIN_LINES, run.settings.B)} (click one)",
        "dotted": f"set {context.options.set:,}",
    }
    if context.shows_truth:
        _draw_true_errors(context, plot)
        keys |= {"diamond": "true test", "ring": "lowest average"}
        plot.line(x, shown.test, colours.TEST_PICKED, name="this set: test", dash="dot")
    plot.line(x, shown.train, colours.TRAIN_PICKED, name="this set: training", dash="dot")
    scene.slots["error-plot-caption"] = line_key(keys)


def _draw_true_errors(context: Context, plot: Plot) -> None:
    average, x, infinite = context.run.average, context.family.positions, context.problem.infinite
    plot.series(x, average.in_sample, colours.IN_SAMPLE, "in-sample", width=4, pin=True, symbol=1)
    # Where the expectation is infinite the average estimates nothing, so it is not drawn.
    test = np.where(infinite, np.nan, average.test)
    if infinite.any() and context.scale.has_peak:
        plot.series(x, context.run.median_test, colours.TEST, "median test", width=4, pin=True)
        plot.shade_infinite(x, infinite, height=0.9)
        return
    plot.series(x, test, colours.TEST, "test", width=4, pin=True)
    true = np.where(infinite, np.nan, context.expected.test)
    plot.dots(x, true, colours.TRUTH, 9, "true test", symbol="diamond-open", line={"width": 1.5})
    if (lowest := int(best_model(test))) >= 0:
        plot.rings([x[lowest]], [test[lowest]], colours.TEST, size=24)
        plot.description += (
            f" The lowest average test error is {amount(test[lowest])}, "
            f"for {context.family.names[lowest]}."
        )
    plot.shade_infinite(x, infinite)


def open_nearest_set(state: State, text: str) -> Values:
    """Open the set whose thin line is nearest to a tap."""
    position, error = numbers(text, 2)
    settings, x = state.settings, state.settings.family.positions
    run = simulate(settings.replace(B=min(settings.B, THIN_LINES)))
    axis = axes.Scale(state.pictured, state.options.log).errors()
    lines = run.train if state.options.hide else np.vstack([run.train, run.test])
    heights = [np.interp(position, x, line) for line in axis.share(lines)]
    distances = np.abs(heights - axis.share(error))
    return {"set": int(distances.argmin()) % len(run.train)} if distances.min() < TAP_REACH else {}
