"""Bias and variance: many fits of one model, a movable point, and the decomposition."""

import numpy as np

from core import expected_errors
from core.arrays import Floats
from core.estimators.assessment import ROUNDING
from core.expectation.pointwise import pointwise
from core.experiment.fitted import Fitted
from core.experiment.verdict import best_model
from core.settings.problem import FEWEST_DRAWS

from ..drawing import axes, colours
from ..drawing.markup import join, paragraphs, readout, tag
from ..drawing.panels import pair, panel, takeaways
from ..drawing.plot import Plot
from ..drawing.words import amount, brief, counted, uncertain
from ..state.actions import numbers
from ..state.state import State, Values
from .base import Context, Scene, View

CURVE = np.linspace(-1, 1, 71)
ALONG = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 71))  # denser at the ends, where variance soars
STEPS_OF_X0 = 100


def draw(context: Context) -> Scene:
    scene, span = Scene(), context.settings.span
    model = context.model(len(context.family) // 4)
    x0 = _snapped(context.state, 0.5) if context.options.x0 is None else context.options.x0
    scene.offer_models(context.family, model)
    scene.values["x0"], scene.ranges["x0"] = x0, (*span, 2 * span.half_width / STEPS_OF_X0)
    predictions = _draw_fits(context, scene, model, x0)
    if not context.shows_truth:
        scene.idle.add("log")
        scene.slots["bias-takeaways"] = paragraphs(
            f"At x₀ = {brief(x0, 6)} these fits predict from {amount(predictions.min())} to "
            f"{amount(predictions.max())}. Variance shows without the truth; bias does not."
        )
        return scene
    scene.table = lambda: expected_errors(context.settings)
    _draw_along_x(context, scene, model, x0)
    _draw_stack(context, scene, model)
    return scene


def _draw_fits(context: Context, scene: Scene, model: int, x0: float) -> Floats:
    settings, count, colour = context.settings, context.options.fits, colours.VARIANCE
    fits = Fitted.first_sets(settings, count)
    values = fits.curves(np.r_[CURVE, settings.span.to_unit(x0)])[model]
    x, curves, predictions = settings.span.to_x(CURVE), values[:-1], values[-1]
    summary = (
        f"The {context.family.names[model]} model, fitted to {counted(count, 'training set')}."
    )
    plot = scene.plots["spread-plot"] = Plot(
        context.x_axis, context.scale.y, summary, gesture={"drag": "move_x0"}
    )
    if count >= 5:
        low, high = np.quantile(curves, [0.1, 0.9], axis=1)
        plot.band(x, low, high, colour, 0.16)
        summary += " The band holds the middle 80%."
    plot.bundle(x, curves.T, colour, max(0.3, count**-0.3), width=1 if count > 20 else 1.6)
    plot.mark_overflow(np.repeat(x, count), curves.ravel(), colour)
    context.draw_truth(plot)
    plot.line(x, curves.mean(axis=1), colours.BIAS, "mean fit", width=4, dash="dash", pin=True)
    if count == 1:
        plot.dots(*fits.points(), colours.TRAIN, 7)
    plot.upright(x0, colours.TRUTH)
    plot.dots(np.full(count, x0), predictions, colour, 9, opacity=max(0.3, count**-0.25))
    plot.note(x0, float(plot.y.at(0.03)), " x₀ ", colours.TRUTH, "top left")
    scene.slots["spread-plot-caption"] = join(summary, " Drag to move x₀.")
    return predictions


def _draw_along_x(context: Context, scene: Scene, model: int, x0: float) -> None:
    settings, problem = context.settings, context.problem
    draws = FEWEST_DRAWS if context.expected.is_rough else min(problem.usual_draws, 4096)
    along = pointwise(problem, ALONG, draws)
    bias, variance = (
        v[model, 0] for v in pointwise(problem, settings.span.to_unit([x0]), 4 * draws)
    )
    bias *= bias**2 > ROUNDING * settings.truth.variance
    at_x0 = f"True values at x₀ = {brief(x0, 6)}: "
    plot = scene.plots["along-plot"] = Plot(
        context.x_axis,
        context.scale.errors()._replace(title="Squared error"),
        f"Bias² and variance along x. {at_x0}{amount(bias**2, 3)} and {amount(variance, 3)}.",
        gesture={"drag": "move_x0"},
    )
    x = settings.span.to_x(ALONG)
    context.draw_noise(plot)
    plot.line(x, along.bias[model] ** 2, colours.BIAS, "bias²", width=3.5, pin=True)
    if problem.infinite[model]:
        middle = float(plot.x.at(0.5)), float(plot.y.at(0.8))
        plot.note(*middle, "variance is infinite at every x", colours.VARIANCE, "middle center")
    else:
        plot.line(x, along.variance[model], colours.VARIANCE, "variance", width=3.5, pin=True)
    plot.upright(x0, colours.TRUTH)
    scene.slots["along-plot-caption"] = join(
        at_x0,
        readout(
            ("bias²", amount(bias**2, 3), "bias"), ("variance", amount(variance, 3), "variance")
        ),
    )


def _draw_stack(context: Context, scene: Scene, model: int) -> None:
    expected, family = context.expected, context.family
    test = uncertain(expected.test[model], expected.test_se[model])
    parts = {
        "noise": (expected.noise, colours.NOISE),
        "bias²": (expected.bias2, colours.BIAS),
        "variance": (expected.variance, colours.VARIANCE),
    }
    total = " + ".join(f"{name} {amount(part[model], 3)}" for name, (part, _) in parts.items())
    plot = scene.plots["stack-plot"] = Plot(
        axes.models(family),
        context.scale.errors()._replace(title="Test error"),
        f"Noise, bias² and variance of each model. For {family.names[model]}: {total} = {test}.",
    )
    plot.lines_high = 9
    finite = ~context.problem.infinite
    x = family.positions[finite]
    widths, bottom = 0.7 * axes.bar_room(x), np.zeros(len(x))
    for name, (part, colour) in parts.items():
        plot.bars(x, bottom, bottom + part[finite], widths, colour)
        plot.label(bottom + part[finite] / 2, colour, name)
        bottom = bottom + part[finite]
    plot.series(x, bottom, colours.TEST, "test", pin=True)
    if not finite.all():
        plot.infinite_from(x[-1] + 0.5)
    plot.rings([family.positions[model]], [expected.test[model]], colours.TRUTH)

    best = int(best_model(expected.test))
    bias2, variance = expected.bias2[model], expected.variance[model]
    if bias2 == 0:
        reading = "Its mean fit is exactly f, so it has no bias."
    elif bias2 > variance:
        reading = "Bias² is the larger fault: its fits agree, and miss f together."
    else:
        reading = "Variance is the larger fault: its fits scatter more than their mean misses f."
    scene.slots["bias-takeaways"] = paragraphs(
        [tag("b", family.names[model]), f": {total} = ", tag("b", f"test error {test}"), "."],
        reading,
        "Its bias² is only a rough value: rare, wild fits decide their mean."
        * bool(expected.bias2_se[model] > 0.1 * bias2 > 0.0001 * expected.noise[model]),
        f"The smallest sum is {amount(expected.test[best], 3)}, for {family.names[best]}.",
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
    actions={"move_x0": move_x0},
)
