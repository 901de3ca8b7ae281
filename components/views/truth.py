"""Draw f and the noise level, unless the truth is hidden."""

import numpy as np

from ..drawing import colours
from ..drawing.plot import Plot
from .context import Context


def draw_truth(context: Context, plot: Plot) -> None:
    if context.shows_truth:
        settings = context.settings
        at = np.linspace(-1, 1, 161 if settings.formula is None else 801)
        x, y = settings.span.to_x(at), settings.truth(at)
        plot.line(x, y, colours.TRUTH, "true f", width=4.5, pin=True)


def draw_noise(context: Context, plot: Plot) -> None:
    if context.shows_truth and (context.settings.sigma2 or not plot.y.log):
        plot.level(context.settings.sigma2, colours.NOISE, "noise σ²")
