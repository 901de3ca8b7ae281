"""One model's fits to many training sets, and how their mean misses f."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.experiment.fitted import Fitted

from ...drawing import colours, layers
from ...drawing.fits import draw_points
from ...drawing.layers import Layer
from ...drawing.markup import paragraphs
from ...drawing.plot import Plot
from ...drawing.words import amount, counted, plain
from ..context import Context
from ..scene import Scene
from ..truth import draw_truth
from .along import ALONG, X0, at_points, values_at_x0

MEAN_FIT = Layer("mean", "mean fit", colours.FOCUS, needs_truth=True)
GAP = Layer("gap", "bias", colours.BIAS, needs_truth=True)
FITS = Layer("fits", "the fits", colours.VARIANCE)
MIDDLE = Layer("middle", "their middle 80%", colours.VARIANCE, is_usual=False)
THEIR_MEAN = Layer("their_mean", "their own mean", colours.FOCUS, is_usual=False)
LAYERS = (layers.TRUE_F, MEAN_FIT, GAP, X0, FITS, MIDDLE, THEIR_MEAN)
CURVE = np.linspace(-1, 1, 141)


def draw_spread(context: Context, scene: Scene, model: int, x0: float) -> None:
    settings, count, shows = context.settings, context.options.fits, context.shows
    family, place = context.family.alone(model)
    fits = Fitted.first_sets(settings, count, family)
    values = fits.curves(np.r_[CURVE, settings.span.to_unit(x0)])[place]
    x, curves, predictions = settings.span.to_x(CURVE), values[:-1], values[-1]
    summary = f"{context.family.names[model]}, fitted to {counted(count, 'training set')}."
    gesture = {"drag": "move_x0"} if shows(X0) else None
    plot = context.plot(scene, "spread-plot", context.data_axes, summary, gesture)
    plot.gutter = len("mean fit")

    mean = None
    if shows(GAP) or shows(MEAN_FIT):
        mean = settings.truth(ALONG) + at_points(context, model, ALONG).bias
        if shows(GAP):
            _draw_gap(context, plot, mean)
    if shows(MIDDLE) and count >= 5:
        low, high = np.quantile(curves, [0.1, 0.9], axis=1)
        plot.band(x, low, high, colours.VARIANCE, 0.16, "middle")
    if shows(FITS):
        opacity, width = max(0.3, count**-0.25), 1 if count > 20 else 1.6
        plot.bundle(x, curves.T, colours.VARIANCE, opacity, width, name="fits")
        plot.mark_overflow(np.repeat(x, count), curves.ravel(), colours.VARIANCE)
    draw_truth(context, plot)
    if mean is not None and shows(MEAN_FIT):
        plot.line(settings.span.to_x(ALONG), mean, colours.FOCUS, "mean fit", width=4, pin=True)
    if shows(THEIR_MEAN) or not context.shows_truth:
        style: dict[str, Any] = {"width": 3, "dash": "dash", "pin": True, "name": "their mean"}
        plot.line(x, curves.mean(axis=1), colours.FOCUS, f"mean of {count}", **style)
    if count == 1:
        draw_points(plot, *fits.points(), size=9)
    if shows(X0):
        plot.upright(x0, colours.TRUTH)
        opacity = max(0.3, count**-0.25)
        plot.dots(np.full(count, x0), predictions, colours.VARIANCE, 10, opacity=opacity)
        plot.note(x0, float(plot.y.at(0.02)), " x₀ ", colours.TRUTH, "top left")
    _describe(context, scene, model, x0, predictions)


def _draw_gap(context: Context, plot: Plot, mean: Floats) -> None:
    """Between f and the mean fit, on a grid that is fine enough for any f."""
    at = np.union1d(ALONG, np.linspace(-1, 1, 101 if context.settings.formula is None else 401))
    x, f = context.settings.span.to_x(at), context.settings.truth(at)
    plot.band(x, f, np.interp(at, ALONG, mean), colours.BIAS, 0.16, "bias")


def _describe(context: Context, scene: Scene, model: int, x0: float, predictions: Floats) -> None:
    caption = "Each thin line is fitted to a training set of its own."
    scene.slots["spread-plot-caption"] = caption
    if not context.shows_truth:
        scene.slots["bias-takeaways"] = paragraphs(
            f"At x = {plain(x0)} these fits predict from {amount(predictions.min())} to "
            f"{amount(predictions.max())}. Variance shows without the truth; bias does not."
        )
    elif context.shows(X0):
        scene.slots["spread-plot-caption"] = values_at_x0(context, model, x0)
