"""What needs the truth: f, the noise level, the best model, and a fit's own errors."""

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.learners import Errors

from ..drawing import colours, layers
from ..drawing.markup import button, join, paragraphs, readout
from ..drawing.plot import Plot
from .context import Context
from .scene import Scene


def draw_truth(context: Context, plot: Plot) -> None:
    if context.shows(layers.TRUE_F):
        settings = context.settings
        low, high = settings.span.to_unit([plot.x.low, plot.x.high]).clip(-1, 1)
        at = np.linspace(low, high, 161 if settings.formula is None else 801)
        x, y = settings.span.to_x(at), settings.truth(at)
        plot.line(x, y, colours.TRUTH, "true f", width=2.6, pin=True)


def draw_noise(context: Context, plot: Plot) -> None:
    if context.shows(layers.NOISE) and (context.settings.sigma2 or not plot.y.log):
        plot.level(context.settings.sigma2, colours.NOISE, "noise σ" + "²" * (not plot.y.root))


def mark_best(context: Context, plot: Plot, heights: Floats) -> None:
    """A star above the model with the lowest true test error, if one clearly has it."""
    if context.shows(layers.BEST) and (best := context.verdict.winner) is not None:
        plot.mark_best(context.family.positions[best], heights[best])


def hidden_scene(context: Context, reason: str, *idle: str) -> Scene:
    """For a view that has nothing to show without the truth."""
    reveal = button("Reveal the truth", "hide", 0, class_="primary")
    words = paragraphs(
        f"{reason}, so they are hidden with the truth.", context.options.offers("hide") and reveal
    )
    unused = {"pin", "log", "n", "max_degree", "design", "learner", "x_min", "x_max", "include"}
    slots = {f"{context.options.view}-takeaways": words}
    return Scene(slots={**slots}, idle={*unused, "set", "seed", *idle})


def sample_errors(context: Context, errors: Errors, model: int) -> Markup:
    """One fit's errors, as far as they are shown."""
    kinds = zip((layers.TRAINING, layers.IN_SAMPLE, layers.TEST), errors, strict=True)
    items = [
        (layer.label, context.error(values[model]), layer.label)
        for layer, values in kinds
        if context.shows(layer)
    ]
    return join(f"This fit’s {context.error_word}s: " * bool(items), readout(*items))
