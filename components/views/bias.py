"""Bias and variance: many fits of one model, a movable point, and the decomposition."""

import numpy as np

from core.arrays import Floats
from core.expectation.pointwise import pointwise
from core.experiment.fitted import Fitted
from core.experiment.verdict import larger_fault
from core.learners import Learner

from ..drawing import axes, colours
from ..drawing.markup import join, paragraphs, readout, tag
from ..drawing.panels import pair, panel, takeaways
from ..drawing.plot import Plot
from ..drawing.words import amount, best_named, brief, counted, true_value
from ..state.actions import numbers
from ..state.state import State, Values
from .context import Context
from .scene import Scene
from .truth import draw_noise, draw_truth
from .view import View

CURVE = np.linspace(-1, 1, 71)
ALONG = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 71))  # denser at the ends, where variance soars
STEPS_OF_X0 = 100
READINGS = {
    "bias2": "Bias² is the larger fault: its fits agree, and miss f together.",
    "variance": "Variance is the larger fault: its fits scatter more than their mean misses f.",
    None: "Its bias² and variance are too close to say which is the larger fault.",
}


def draw(context: Context) -> Scene:
    scene, span = Scene(), context.settings.span
    model = context.model(_fairly_simple(context.family))
    x0 = _snapped(context.state, 0.5) if context.options.x0 is None else context.options.x0
    scene.offer_models(context.family.names, model)
    scene.values["x0"], scene.ranges["x0"] = x0, (*span, 2 * span.half_width / STEPS_OF_X0)
    predictions = _draw_fits(context, scene, model, x0)
    if not context.shows_truth:
        scene.idle.add("log")
        scene.slots["bias-takeaways"] = paragraphs(
            f"At x₀ = {brief(x0, 6)} these fits predict from {amount(predictions.min())} to "
            f"{amount(predictions.max())}. Variance shows without the truth; bias does not."
        )
        return scene
    scene.table = lambda: context.expected.table(context.family)
    _draw_along_x(context, scene, model, x0)
    _draw_stack(context, scene, model)
    return scene


def _fairly_simple(family: Learner) -> int:
    return len(family) // 4


def _alone(context: Context, model: int) -> tuple[Learner, int]:
    """The fewest models that include this one, and its place among them."""
    value = context.family.values[model]
    family = context.family.having([value])
    return family, family.values.index(value)


def _draw_fits(context: Context, scene: Scene, model: int, x0: float) -> Floats:
    settings, count, colour = context.settings, context.options.fits, colours.VARIANCE
    family, place = _alone(context, model)
    fits = Fitted.first_sets(settings, count, family)
    values = fits.curves(np.r_[CURVE, settings.span.to_unit(x0)])[place]
    x, curves, predictions = settings.span.to_x(CURVE), values[:-1], values[-1]
    summary = f"{context.family.names[model]}, fitted to {counted(count, 'training set')}."
    plot = scene.plots["spread-plot"] = Plot(
        context.x_axis, context.scale.y, summary, gesture={"drag": "move_x0"}
    )
    if count >= 5:
        low, high = np.quantile(curves, [0.1, 0.9], axis=1)
        plot.band(x, low, high, colour, 0.16)
        summary += " The band holds the middle 80%."
    plot.bundle(x, curves.T, colour, max(0.3, count**-0.3), width=1 if count > 20 else 1.6)
    plot.mark_overflow(np.repeat(x, count), curves.ravel(), colour)
    draw_truth(context, plot)
    plot.line(x, curves.mean(axis=1), colours.BIAS, "mean fit", width=4, dash="dash", pin=True)
    if count == 1:
        plot.dots(*fits.points(), colours.TRAIN, 7)
    plot.upright(x0, colours.TRUTH)
    plot.dots(np.full(count, x0), predictions, colour, 9, opacity=max(0.3, count**-0.25))
    plot.note(x0, float(plot.y.at(0.03)), " x₀ ", colours.TRUTH, "top left")
    scene.slots["spread-plot-caption"] = join(summary, " Drag to move x₀.")
    return predictions


def _draw_along_x(context: Context, scene: Scene, model: int, x0: float) -> None:
    settings, (family, place) = context.settings, _alone(context, model)
    problem = context.problem._replace(family=family)
    along = pointwise(problem, ALONG, context.budget)
    here = pointwise(problem, settings.span.to_unit([x0]), context.budget)
    bias2, variance = (true_value(here, name, (place, 0)) for name in ("bias2", "variance"))
    at_x0 = f"True values at x₀ = {brief(x0, 6)}: "
    plot = scene.plots["along-plot"] = Plot(
        context.x_axis,
        context.scale.errors()._replace(title="Squared error"),
        f"Bias² and variance along x. {at_x0}{bias2} and {variance}.",
        gesture={"drag": "move_x0"},
    )
    x, plot.is_approximate = settings.span.to_x(ALONG), True
    draw_noise(context, plot)
    plot.line(x, along.bias2[place], colours.BIAS, "bias²", width=3.5, pin=True)
    if problem.infinite[place]:
        middle = float(plot.x.at(0.5)), float(plot.y.at(0.8))
        plot.note(*middle, "variance is infinite at every x", colours.VARIANCE, "middle center")
    else:
        plot.line(x, along.variance[place], colours.VARIANCE, "variance", width=3.5, pin=True)
    plot.upright(x0, colours.TRUTH)
    scene.slots["along-plot-caption"] = join(
        at_x0,
        readout(("bias²", bias2, "bias"), ("variance", variance, "variance")),
    )


def _draw_stack(context: Context, scene: Scene, model: int) -> None:
    expected, family = context.expected, context.family
    test = true_value(expected, "test", model)
    parts = {
        "noise": (expected.noise, colours.NOISE),
        "bias²": (expected.bias2, colours.BIAS),
        "variance": (expected.variance, colours.VARIANCE),
    }
    bias2, variance = (true_value(expected, name, model) for name in ("bias2", "variance"))
    total = f"noise {brief(context.settings.sigma2)} + bias² {bias2} + variance {variance}"
    plot = scene.plots["stack-plot"] = Plot(
        axes.models(family),
        context.scale.errors()._replace(title="Test error"),
        f"Noise, bias² and variance of each model. For {family.names[model]}: {total} = {test}.",
    )
    plot.lines_high, plot.is_approximate = 9, True
    finite = ~context.problem.infinite
    x = family.positions[finite]
    widths, bottom = 0.7 * axes.bar_room(family.positions)[finite], np.zeros(len(x))
    for name, (part, colour) in parts.items():
        plot.bars(x, bottom, bottom + part[finite], widths, colour)
        plot.label(bottom + part[finite] / 2, colour, name)
        bottom = bottom + part[finite]
    plot.series(x, bottom, colours.TEST, "test", pin=True)
    plot.shade_infinite(family.positions, ~finite)
    plot.rings([family.positions[model]], [expected.test[model]], colours.TRUTH)

    is_unbiased = expected.bias2[model] == expected.bias2_se[model] == 0
    verdict = context.verdict
    scene.slots["bias-takeaways"] = paragraphs(
        [tag("b", family.names[model]), f": {total} = ", tag("b", f"test error {test}"), "."],
        "Its mean fit is exactly f, so it has no bias."
        if is_unbiased
        else READINGS[larger_fault(expected, model)],
        f"The smallest sum is {true_value(expected, 'test', verdict.best)}, for "
        f"{best_named(family, verdict)}" * (not verdict.is_void),
    )


def _snapped(state: State, share: float) -> float:
    low, high = state.settings.span
    step = round(min(max(share, 0), 1) * STEPS_OF_X0)
    return min(max(float(f"{low + (high - low) * step / STEPS_OF_X0:.15g}"), low), high)


def move_x0(state: State, text: str) -> Values:
    x, _ = numbers(text, 2)
    return {"x0": _snapped(state, float(state.settings.span.to_unit(x) + 1) / 2)}


VIEW = View(
    tab="Bias and variance",
    question="Does the model miss on average, or scatter?",
    layout=[
        pair(
            panel("spread-plot", "One model, many training sets", "medium"),
            panel("along-plot", "Bias² and variance along x", "medium needs-truth"),
        ),
        pair(
            panel("stack-plot", "The parts of the true test error", "short needs-truth"),
            takeaways("bias"),
            kind="wide",
        ),
    ],
    draw=draw,
    toolbar=("model", "fits", "x0", "log"),
    idle=("B",),
    simulates=lambda options: False,
    default_model=_fairly_simple,
    actions={"move_x0": move_x0},
)
