"""Watch cross-validation: one fold's held-out points, the refit, and its residuals."""

import numpy as np

from core.estimators.folds import one_fold
from core.experiment.fitted import Fitted

from ...drawing import colours, layers
from ...drawing.fits import curve_positions, draw_points
from ...drawing.layers import Layer
from ...drawing.markup import readout
from ...drawing.words import counted
from ..context import Context
from ..scene import Scene
from ..truth import draw_truth

WHOLE_FIT = Layer("whole", "the fit to all points", colours.FAINT)
FOLD_LAYERS = (layers.TRUE_F, layers.RESIDUALS, WHOLE_FIT)
HELD_OUT = colours.of_estimator("kfold")


def draw_fold(context: Context, scene: Scene, model: int) -> None:
    settings, options = context.settings, context.options
    folds = min(options.folds, settings.n)
    number = scene.values["fold"] = min(options.fold, folds)
    scene.ranges["fold"], scene.slots["fold-count"] = (1, folds, 1), f"of {folds}"
    family, place = context.family.alone(model)
    fit = Fitted.one_set(settings, options.set, family)
    is_held, refit, predicted = one_fold(fit, settings.seed, folds, number - 1)
    (x, y), held = fit.points(), counted(int(is_held.sum()), "held-out point")

    summary = f"Fold {number} of {folds}: {held}, and the fit to the others."
    plot = context.plot(scene, "fold-plot", context.data_axes, summary)
    at, plot.gutter = curve_positions(plot, fit), len("all points")
    draw_truth(context, plot)
    if context.shows(WHOLE_FIT):
        curve = fit.curves(at)[place, :, 0]
        plot.line(settings.span.to_x(at), curve, colours.NOISE, "all points", width=1.5, dash="dot")
    curve = refit.curves(at)[place, :, 0]
    plot.line(settings.span.to_x(at), curve, colours.FOCUS, "refit", width=4, pin=True)
    draw_points(plot, x[~is_held], y[~is_held], size=9)
    if context.shows(layers.RESIDUALS):
        plot.residuals(x[is_held], y[is_held], predicted[place], HELD_OUT, width=4)
    size = 15 if is_held.sum() < 30 else 8
    plot.dots(x[is_held], y[is_held], HELD_OUT, size, "held out", symbol="diamond")
    plot.mark_overflow(x[is_held], y[is_held], HELD_OUT)

    error = context.error(float(np.mean(np.square(y[is_held] - predicted[place]))))
    scene.slots["fold-plot-caption"] = [
        readout((f"◆ {held}: {context.error_word}", error, "held-out")),
        ". K-fold averages all the folds.",
    ]
