"""One training set, the true f, and the fit in focus among the others."""

import numpy as np

from core.experiment.fitted import Fitted
from core.experiment.redraws import redraw

from ...drawing import colours, layers
from ...drawing.fits import CURVE, draw_fit, draw_other_fits, draw_points
from ...drawing.layers import Layer
from ...drawing.plot import Plot
from ..context import Context
from ..scene import Scene
from ..truth import draw_truth, sample_errors

NEW_POINTS = Layer("new", "new points", colours.TEST, is_usual=False, needs_truth=True)
OTHER_SETS = Layer("refits", "fits to other sets", colours.VARIANCE, is_usual=False)
LAYERS = (
    *(layers.TRUE_F, layers.RESIDUALS, layers.OTHER_FITS),
    *(layers.POINTS, layers.FIT, layers.NAMED_FITS, NEW_POINTS, OTHER_SETS),
)
REFITS = 20


def draw_training_set(context: Context, scene: Scene, focus: int) -> None:
    settings, index = context.settings, context.options.set
    fit = Fitted.one_set(settings, index)
    summary = f"Training set {index:,}: {settings.n} points, fitted by {fit.family.names[focus]}."
    plot = context.plot(scene, "fit-plot", context.data_axes, summary)
    draw_other_fits(plot, fit, focus, context.shows)
    if context.shows(OTHER_SETS):
        family, place = fit.family.alone(focus)
        curves = Fitted.first_sets(settings, REFITS, family).curves(CURVE[::2])
        x = settings.span.to_x(CURVE[::2])
        plot.bundle(x, curves[place].T, colours.VARIANCE, 0.45, name="refits")
    draw_truth(context, plot)
    draw_fit(plot, fit, focus, context.shows)
    if context.shows(NEW_POINTS):
        _draw_new_points(context, plot, fit, focus)
    if context.shows(layers.POINTS):
        draw_points(plot, *fit.points())
    errors = sample_errors(context, context.shown_errors, focus)
    scene.slots["fit-plot-caption"] = errors if context.shows(layers.FIT) else ""


def _draw_new_points(context: Context, plot: Plot, fit: Fitted, focus: int) -> None:
    draws = max(1, 30 // context.settings.n)
    fresh = [redraw(fit, focus, context.settings, count + 1, True) for count in range(draws)]
    x, y, predicted = np.hstack([each[1:] for each in fresh])
    if context.shows(layers.RESIDUALS) and context.shows(layers.FIT):
        plot.residuals(x, y, predicted, colours.TEST)
    plot.dots(x, y, colours.TEST, 10 if len(x) <= 100 else 5, "new points", symbol="diamond")
