"""Every model's coefficients, as a table and as paths from simple to flexible."""

import math

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.experiment.fitted import Fitted

from ...drawing import axes, colours
from ...drawing.layers import Layer
from ...drawing.markup import join, table
from ...drawing.plot import Plot
from ...drawing.words import MINUS, amount, brief, plain, raised
from ..context import Context
from ..scene import Scene

COEFFICIENTS = Layer(
    "coefficients", "Coefficients", is_usual=False, holds=("terms-table", "path-plot")
)
PATH_MODELS = 80
MOST_LABELS = 8


def draw_coefficients(context: Context, scene: Scene, focus: int) -> None:
    family, index = context.family, context.options.set
    if family.curve_degree(family.values[0]) is None:
        scene.idle_layers.add(COEFFICIENTS.name)
    if COEFFICIENTS.name in scene.idle_layers or not context.shows(COEFFICIENTS):
        scene.idle.add("basis")
        return
    fit = Fitted.one_set(context.settings, index)
    letter = context.options.basis
    if letter == "auto":
        letter = "t" if family.penalises_powers else "x"
    scene.values["basis"] = letter
    weights = _weights(fit, letter)
    scene.slots["terms-table"] = _table(context, weights, letter, focus)

    x, path = family.positions, weights
    if family.penalises_powers:  # a penalty can take any value, so its path is a curve
        values = [value for value in family.values if value]
        finer = family.having([*family.values, *np.geomspace(values[0], values[-1], PATH_MODELS)])
        x, path = finer.positions, _weights(Fitted.one_set(context.settings, index, finer), letter)
        x[-1] = family.positions[-1]
    largest = np.nanmax(np.abs(weights[:, 1:]), initial=0)
    summary = f"The largest, leaving out the constant, is {amount(largest, 3)} in size."
    y_axis, heights = _signed_log(path[:, 1:])
    plot = context.plot(
        scene, "path-plot", (axes.models(family), y_axis), f"Their paths. {summary}"
    )
    plot.mark_focus(family.positions, focus)
    _draw_paths(plot, x, heights, letter)
    low, high = context.settings.span
    meaning = f" t is x rescaled, from {MINUS}1 at {plain(low)} to 1 at {plain(high)}."
    scene.slots["path-plot-caption"] = join(
        summary,
        " Far from 0 the scale is logarithmic.",
        meaning * (letter == "t"),
    )


def _weights(fit: Fitted, letter: str) -> Floats:
    weights = fit.coefficients(in_x=letter == "x")
    assert weights is not None
    return weights


def _term(letter: str, power: int) -> str:
    return ["1", letter, f"{letter}{raised(power)}"][min(power, 2)]


def _table(context: Context, weights: Floats, letter: str, focus: int) -> Markup:
    family, written = context.family, np.flatnonzero(~np.isnan(weights[:, 0])).tolist()

    def cells(model: int) -> list[str]:
        terms = (family.curve_degree(family.values[model]) or 0) + 1
        return [amount(w) if power < terms else "" for power, w in enumerate(weights[model])]

    left_out = ", where they can be written" * (len(written) < len(family))
    return table(
        f"Coefficients for training set {context.options.set:,}{left_out}",
        ["Model", *(_term(letter, power) for power in range(weights.shape[1]))],
        ((family.names[model], cells(model)) for model in written),
        focus,
    )


def _signed_log(path: Floats) -> tuple[axes.Axis, Floats]:
    """Weights explode over many decades and of either sign, so heights are their arsinh."""
    sizes = np.nanmax(np.abs(path), axis=1, initial=0)
    top = math.ceil(math.log10(sizes.max() or 1))
    bottom = min(top - 1, math.floor(math.log10(np.median(sizes[sizes > 0] if sizes.any() else 1))))
    unit, decades = 10.0**bottom / 2, 10.0 ** np.arange(top, bottom - 1, -1 - (top - bottom) // 4)
    ticks = tuple((math.asinh(v / unit), brief(v)) for v in sorted([*-decades, 0, *decades]))
    y_axis = axes.Axis("Coefficient", 1.05 * ticks[0][0], 1.05 * ticks[-1][0], ticks=ticks)
    return y_axis, np.arcsinh(path / unit)


def _draw_paths(plot: Plot, x: Floats, heights: Floats, letter: str) -> None:
    terms = heights.shape[1]
    labelled = np.linspace(0, terms - 1, MOST_LABELS).round()
    for term, values in enumerate(heights.T):
        name = _term(letter, term + 1)
        colour = colours.of_model(term, terms)
        plot.line(x, values, colour, name * (term in labelled), name=name)
