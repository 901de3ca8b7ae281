"""Draw a training set's points and its fitted models."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats
from core.experiment.fitted import Fitted

from . import colours, layers
from .equations import fit_equation
from .layers import Layer
from .markup import Content
from .plot import CROWD, Plot

CURVE = np.linspace(-1, 1, 401)  # where fits are drawn
MOST_LABELS = 12
MOST_RESIDUALS = 300


def draw_points(plot: Plot, x: Floats, y: Floats, size: float = 11) -> None:
    is_crowded = len(x) > CROWD
    style = {"opacity": 0.55} if is_crowded else {"line": {"color": colours.PAPER, "width": 1}}
    plot.dots(x, y, colours.TRAIN, 6 if is_crowded else size, "training points", **style)
    plot.mark_overflow(x, y, colours.TRAIN)


def curve_positions(plot: Plot, fit: Fitted) -> Floats:
    """Across what the axis shows, and at a small set's own x, so that spikes reach them."""
    low, high = fit.span.to_unit([plot.x.low, plot.x.high]).clip(-1, 1)
    own = fit.fits.t[:, 0] if len(fit.fits.t) <= CROWD else np.empty(0)
    return np.union1d(low + (CURVE + 1) * (high - low) / 2, own)


def draw_other_fits(plot: Plot, fit: Fitted, focus: int, shows: Callable[[Layer], bool]) -> None:
    """In grey, or each in its own colour and named."""
    names, at = fit.family.names, curve_positions(plot, fit)[::2]
    others = [model for model in range(len(names)) if model != focus]
    if not (others and (shows(layers.NAMED_FITS) or shows(layers.OTHER_FITS))):
        return
    x, curves = fit.span.to_x(at), fit.curves(at)[..., 0]
    if not shows(layers.NAMED_FITS):
        opacity = 0.9 if len(others) < 9 else 0.55
        plot.bundle(x, curves[others], colours.FAINT, opacity, name="other fits")
        return
    labelled = np.linspace(0, len(names) - 1, MOST_LABELS).round()
    plot.lines_high = max(plot.lines_high, MOST_LABELS + 3)
    for model in others:
        colour, label = colours.of_model(model, len(names)), names[model] * (model in labelled)
        plot.line(x, curves[model], colour, label, name=names[model], width=2)


def draw_fit(plot: Plot, fit: Fitted, model: int, shows: Callable[[Layer], bool]) -> None:
    """The model in focus, and its residuals."""
    names, at = fit.family.names, curve_positions(plot, fit)
    plot.gutter = max(len("true f"), *map(len, names))
    if not shows(layers.FIT):
        return
    if shows(layers.RESIDUALS) and shows(layers.POINTS) and len(fit.fits.t) <= MOST_RESIDUALS:
        plot.residuals(*fit.points(), fit.fits.fitted()[model, :, 0] + fit.origin, colours.TRAIN)
    curve = fit.curves(at)[model, :, 0]
    plot.line(fit.span.to_x(at), curve, colours.FOCUS, names[model], width=4, pin=True)


def describe_fit(fit: Fitted, model: int) -> Content:
    """Its equation, if it has one."""
    coefficients = fit.coefficients()
    if coefficients is None or np.isnan(coefficients[model, 0]):
        return None
    return fit_equation(coefficients[model], fit.span)
