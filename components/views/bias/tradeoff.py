"""Bias², variance and their sum with the noise, against flexibility."""

import numpy as np

from core.experiment.verdict import larger_fault

from ...drawing import axes, colours, layers
from ...drawing.layers import Layer
from ...drawing.markup import paragraphs, readout
from ...drawing.plot import Plot
from ...drawing.words import best_named, brief, true_value
from ..context import Context
from ..scene import Scene
from ..truth import draw_noise, mark_best

BIAS = Layer("bias2", "bias²", colours.BIAS, needs_truth=True)
VARIANCE = Layer("variance", "variance", colours.VARIANCE, needs_truth=True)
STACKED = Layer("stacked", "stacked", is_usual=False, needs_truth=True)
LAYERS = (BIAS, VARIANCE, layers.TEST, STACKED, layers.NOISE, layers.BEST)
READINGS = {
    "bias2": "Bias² is the larger fault: its fits agree, and miss f together.",
    "variance": "Variance is the larger fault: its fits scatter more than their mean misses f.",
    None: "Its bias² and variance are too close to say which is the larger fault.",
}


def draw_tradeoff(context: Context, scene: Scene, model: int) -> None:
    true, family, is_root = context.expected, context.family, context.options.root
    summary = "Each model’s true bias², variance and test error. The sum below gives one model’s."
    plot = context.plot(scene, "tradeoff-plot", context.error_axes, summary)
    plot.is_approximate, plot.gutter, x = True, len("variance"), family.positions
    plot.marks_have_values = not context.scale.has_peak
    plot.mark_focus(x, model)
    plot.shade_infinite(x, context.problem.infinite, height=0.88)
    variance, test = (np.where(np.isinf(v), np.nan, v) for v in (true.variance, true.test))
    style = {"width": 3, "pin": True, "size": 10 if len(x) < 12 else 8}
    if is_root:  # roots do not add up
        scene.idle_layers.add(STACKED.name)
    if context.shows(STACKED) and not is_root:
        _draw_stack(context, plot)
    else:
        draw_noise(context, plot)
        if context.shows(BIAS):
            plot.series(x, true.bias2, colours.BIAS, "√" * is_root + "bias²", **style)
        if context.shows(VARIANCE):
            label = "√" * is_root + "variance"
            plot.series(x, variance, colours.VARIANCE, label, symbol=1, **style)
    if context.shows(layers.TEST):
        plot.series(x, test, colours.TEST, "test", symbol=2, **style)
        mark_best(context, plot, test)
    scene.slots["tradeoff-plot-caption"] = (
        "Roots do not add up. Their squares do, as below."
        if is_root
        else "True values, over all possible training sets."
    )
    _describe(context, scene, model)


def _draw_stack(context: Context, plot: Plot) -> None:
    true, finite = context.expected, ~context.problem.infinite
    x = context.family.positions
    widths, bottom = 0.7 * axes.bar_room(x)[finite], np.zeros(finite.sum())
    for layer, part in ((layers.NOISE, true.noise), (BIAS, true.bias2), (VARIANCE, true.variance)):
        if context.shows(layer):
            plot.bars(x[finite], bottom, bottom + part[finite], widths, layer.colour, layer.label)
            plot.label(bottom + part[finite] / 2, layer.colour, layer.label)
            bottom = bottom + part[finite]


def _describe(context: Context, scene: Scene, model: int) -> None:
    true, verdict = context.expected, context.verdict
    bias2, variance, test = (
        true_value(true, name, model) for name in ("bias2", "variance", "test")
    )
    noise = brief(context.settings.sigma2)
    parts = ("noise", noise, "noise"), ("bias²", bias2, "bias"), ("variance", variance, "variance")
    scene.slots["sum"] = [
        readout(*parts, between=" + "),
        " = ",
        readout(("test error", test, "test")),
    ]
    is_unbiased = true.bias2[model] == true.bias2_se[model] == 0
    reading = READINGS[larger_fault(true, model)]
    smallest = f" The smallest sum is {true_value(true, 'test', verdict.best)}, for "
    scene.slots["bias-takeaways"] = paragraphs(
        ("Its mean fit is exactly f, so it has no bias." if is_unbiased else reading)
        + (smallest + best_named(context.family, verdict)) * (not verdict.is_void)
    )
