"""A frozen fit's mean error on fresh data, as it heads for the exact error."""

import htpy as h
import numpy as np

from core.experiment.fitted import Fitted
from core.experiment.redraws import redraw
from core.learners import Errors

from ...drawing import axes, colours, layers
from ...drawing.markup import Content, line_key
from ...drawing.words import counted
from ..context import Context
from ..scene import Scene

# What each kind of draw is called, and the error that its mean approaches.
KINDS = {
    "same_x": ("New y, same x", "in-sample", colours.IN_SAMPLE),
    "fresh_x": ("New x and y", "test", colours.TEST),
}


def draw_fresh_data(
    context: Context, scene: Scene, fit: Fitted, model: int, errors: Errors
) -> list[Content]:
    """Returns a sentence for each kind."""
    options, points = context.options, scene.plots["hands-plot"]
    targets = {"same_x": errors.in_sample[model], "fresh_x": errors.test[model]}
    most = max(10, int(axes.round_up(max(options.same_x, options.fresh_x))))
    frame = axes.counts("Draws averaged", most), _y_axis(context, *sorted(targets.values()))
    summary = "The frozen fit’s mean error on fresh data, beside its three errors."
    plot = context.plot(scene, "redraw-plot", frame, summary)
    if context.shows(layers.TRAINING):
        plot.level(errors.train[model], colours.TRAIN, "training")
    noun = "root of the mean" if options.root else "mean"
    sentences: list[Content] = []
    for kind, (label, target, colour) in KINDS.items():
        if context.shows(layers.TEST if kind == "fresh_x" else layers.IN_SAMPLE):
            plot.level(targets[kind], colour, target)
        progress = f"Press it: the {noun} will head for"
        if count := getattr(options, kind):
            fresh = redraw(fit, model, context.settings, count, kind == "fresh_x", context.budget)
            count, mean = len(fresh.running_mean), context.error(fresh.running_mean[-1])
            draw_mean = plot.series if count <= 30 else plot.line
            draw_mean(np.arange(count) + 1, fresh.running_mean, colour, name=label, width=3)
            progress = f"After {counted(count, 'draw')} the {noun} is {mean}, on its way to"
            if kind == options.drawn:
                if context.shows(layers.RESIDUALS):
                    points.residuals(fresh.x, fresh.y, fresh.predicted, colour)
                size = 10 if len(fresh.x) <= 100 else 4
                points.dots(fresh.x, fresh.y, colour, size, "new points", symbol="diamond")
        goal = f" {progress} the {target} {context.error_word}, {context.error(targets[kind])}."
        sentences.append([h.b(class_=target)[f"{label}."], goal])
    keys = {"dashed": "this fit’s exact errors", "thick": "the mean of the draws so far"}
    scene.slots["redraw-plot-caption"] = line_key(keys)
    return sentences


def _y_axis(context: Context, low: float, high: float) -> axes.Axis:
    options = context.options
    top = max(1.5 * high, context.settings.sigma2 * 1.5)
    axis = axes.errors_up_to(top, 0, log=False, root=options.root)
    if low > 0 and (options.log or high > 8 * low):  # a wild fit would flatten the other errors
        return axis._replace(low=axes.round_up(low) / 20, high=2 * axis.high, log=True)
    return axis
