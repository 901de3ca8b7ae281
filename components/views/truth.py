"""Draw f and the noise level, unless the truth is hidden."""

import numpy as np

from ..drawing import colours
from ..drawing.markup import button, paragraphs
from ..drawing.plot import Plot
from .context import Context
from .scene import Scene


def draw_truth(context: Context, plot: Plot) -> None:
    if context.shows_truth:
        settings = context.settings
        at = np.linspace(-1, 1, 161 if settings.formula is None else 801)
        x, y = settings.span.to_x(at), settings.truth(at)
        plot.line(x, y, colours.TRUTH, "true f", width=4.5, pin=True)


def hidden_scene(view: str, reason: str, *idle: str) -> Scene:
    """For a view that has nothing to show without the truth."""
    reveal = button("Reveal the truth", "hide", 0, class_="primary")
    words = paragraphs(f"{reason}, so they are hidden with the truth.", reveal)
    unused = {"pin", "log", "n", "max_degree", "design", "learner", "x_min", "x_max", "include"}
    return Scene(slots={f"{view}-takeaways": words}, idle={*unused, "set", "seed", *idle})


def draw_noise(context: Context, plot: Plot) -> None:
    if context.shows_truth and (context.settings.sigma2 or not plot.y.log):
        plot.level(context.settings.sigma2, colours.NOISE, "noise σ²")
