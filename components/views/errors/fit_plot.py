"""One training set, the true f and every fit."""

from core.experiment.fitted import Fitted

from ...drawing.fits import describe_fit, draw_fits, draw_points, three_errors
from ...drawing.markup import join
from ...drawing.plot import Plot
from ...drawing.words import counted
from ..context import Context
from ..scene import Scene
from ..truth import draw_truth


def draw_training_set(context: Context, scene: Scene, focus: int | None) -> None:
    settings, index = context.settings, context.options.set
    fit = Fitted.one_set(settings, index)
    summary = f"Training set {index:,}: {settings.n} points and {counted(len(fit.family), 'fit')}."
    plot = scene.plots["fit-plot"] = Plot(context.x_axis, context.scale.y, summary)
    draw_truth(context, plot)
    draw_fits(plot, fit, focus)
    draw_points(plot, *fit.points())
    scene.slots["fit-plot-caption"] = (
        join(summary, " Choose a model to single it out.")
        if focus is None
        else join(
            describe_fit(fit, focus),
            three_errors(context.shown_errors, focus, context.shows_truth, context.test_error),
        )
    )
