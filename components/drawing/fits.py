"""Draw a training set's points and its fitted models."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.experiment.fitted import Fitted
from core.learners import Errors

from . import colours
from .equations import fit_equation
from .markup import Content, join, readout, tag
from .plot import Plot
from .words import amount

CURVE = np.linspace(-1, 1, 201)  # where fits are drawn
MOST_LABELS = 8


def draw_points(plot: Plot, x: Floats, y: Floats, size: float = 9) -> None:
    crowded = len(x) > 100
    style = {"opacity": 0.5} if crowded else {"line": {"color": colours.PAPER, "width": 1}}
    plot.dots(x, y, colours.TRAIN, size * (0.6 if crowded else 1), "training points", **style)
    plot.mark_overflow(x, y, colours.TRAIN)


def draw_fits(plot: Plot, fit: Fitted, focus: int | None) -> None:
    """Every model; the one in focus is thick and the others fade."""
    names, x, curves = fit.family.names, fit.span.to_x(CURVE), fit.curves(CURVE)[..., 0]
    labelled = np.linspace(0, len(names) - 1, MOST_LABELS).round() if focus is None else [focus]
    plot.gutter = max(map(len, names))
    for model in sorted(range(len(names)), key=lambda model: model == focus):
        plot.line(
            x,
            curves[model],
            colours.of_model(model, len(names)),
            names[model] if model in labelled else "",
            name=names[model],
            width=4.5 if model == focus else 2.2 if model in labelled else 1.2,
            opacity=1 if model in labelled else 0.4,
            pin=model == focus,
        )


def describe_fit(fit: Fitted, model: int) -> Markup:
    equation: Content = ""
    if (coefficients := fit.coefficients()) is not None and not np.isnan(coefficients[model, 0]):
        equation = [": ", fit_equation(coefficients[model], fit.span)]
    elif (name := fit.family.parameter.name(fit.family.values[model])) != fit.family.names[model]:
        equation = f" ({name})"
    return tag("span", tag("b", fit.family.names[model]), equation, class_="fit-name")


def three_errors(
    errors: Errors, model: int, shows_truth: bool, spell_test: Callable[[float], str]
) -> Markup:
    items = [
        ("training", amount(errors.train[model]), "train"),
        ("in-sample", amount(errors.in_sample[model]), "in-sample"),
        ("test", spell_test(errors.test[model]), "test"),
    ]
    return join("This sample’s errors: ", readout(*items[: 3 if shows_truth else 1]))
