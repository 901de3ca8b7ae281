"""True values at each x, and the movable point x₀."""

import numpy as np

from core.arrays import Floats
from core.expectation.pointwise import Pointwise, pointwise

from ...drawing import axes, colours
from ...drawing.layers import Layer
from ...drawing.markup import Content, readout
from ...drawing.words import plain, true_value
from ...state.actions import numbers
from ...state.state import State, Values
from ..context import Context
from ..scene import Scene
from ..truth import draw_noise

ALONG_X = Layer(
    "along", "Bias² and variance along x", is_usual=False, needs_truth=True, holds=("along-plot",)
)
X0 = Layer("x0", "point x₀", is_usual=False, controls=("x0",))
ALONG = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 71))  # denser at the ends, where variance soars
STEPS_OF_X0 = 100


def at_points(context: Context, model: int, at: Floats) -> Pointwise:
    """For this model alone, so each is (points,)."""
    family, place = context.family.alone(model)
    true = pointwise(context.problem._replace(family=family), at, context.budget)
    return Pointwise(*(values[place] for values in true))


def offer_x0(context: Context, scene: Scene) -> float:
    span = context.settings.span
    x0 = _snapped(context.state, 0.5) if context.options.x0 is None else context.options.x0
    step = float(f"{2 * span.half_width / STEPS_OF_X0:.12g}")
    scene.values["x0"], scene.ranges["x0"] = x0, (*span, step)
    return x0


def values_at_x0(context: Context, model: int, x0: float) -> Content:
    here = at_points(context, model, context.settings.span.to_unit([x0]))
    bias2, variance = (true_value(here, name, 0) for name in ("bias2", "variance"))
    values = readout(("bias²", bias2, "bias"), ("variance", variance, "variance"))
    return [f"True values at x₀ = {plain(x0)}: ", values]


def draw_along_x(context: Context, scene: Scene, model: int, x0: float) -> None:
    along, options = at_points(context, model, ALONG), context.options
    # The axis suits these two curves. The ends soar, so on a linear scale they may leave it.
    both = np.array([along.bias2, np.where(np.isinf(along.variance), 0, along.variance)])
    top = max(min(both.max(), 8 * np.median(both, axis=1).max()), 1.1 * context.settings.sigma2)
    floor = np.nanmin(along.variance)
    y_axis = axes.errors_up_to(top, min(floor, top), options.log, options.root, "Squared error")
    frame, summary = (context.data_axes[0], y_axis), "Bias² and variance along x."
    plot = context.plot(scene, "along-plot", frame, summary, {"drag": "move_x0"})
    x, plot.is_approximate = context.settings.span.to_x(ALONG), True
    names = ("√bias²", "√variance") if options.root else ("bias²", "variance")
    draw_noise(context, plot)
    plot.line(x, along.bias2, colours.BIAS, names[0], width=3, pin=True)
    if context.problem.infinite[model]:
        middle = float(plot.x.at(0.5)), float(plot.y.at(0.8))
        plot.note(*middle, "the expected variance is infinite", colours.VARIANCE, "middle center")
    else:
        plot.line(x, along.variance, colours.VARIANCE, names[1], width=3, pin=True)
    plot.upright(x0, colours.TRUTH)
    scene.slots["along-plot-caption"] = values_at_x0(context, model, x0)


def _snapped(state: State, share: float) -> float:
    low, high = state.settings.span
    step = round(min(max(share, 0), 1) * STEPS_OF_X0)
    return min(max(float(f"{low + (high - low) * step / STEPS_OF_X0:.15g}"), low), high)


def move_x0(state: State, text: str) -> Values:
    x, _ = numbers(text, 2)
    return {"x0": _snapped(state, float(state.settings.span.to_unit(x) + 1) / 2)}
