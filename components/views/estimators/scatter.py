"""One model's estimates against the same sets' test errors."""

import numpy as np

from core.estimators.catalogue import ESTIMATORS
from core.estimators.comparison import rank_correlation
from core.estimators.selection import Study

from ...drawing import axes, colours
from ...drawing.estimates import short_label
from ...drawing.layers import Layer
from ...drawing.markup import join, paragraphs
from ...drawing.words import amount, counted, true_value, uncertain
from ..context import Context
from ..scene import Scene

SCATTER = Layer(
    "scatter", "Does it judge this fit?", is_usual=False, needs_truth=True, holds=("scatter-plot",)
)
MOST_DOTS = 300
WEAK = 0.3  # a rank correlation below it says little


def judged(many: Study) -> str:
    """Cross-validation, if it is among the estimators."""
    return next((n for n in many.estimates if n in ("kfold", "loo")), next(iter(many.estimates)))


def draw_scatter(context: Context, scene: Scene, many: Study, model: int) -> None:
    name = judged(many)
    label, expected = ESTIMATORS[name].label, context.expected.test[model]
    defined = ~np.isnan(many.estimates[name][model])
    test, estimate = many.test[model, defined], many.estimates[name][model, defined]
    reading = f"For {context.family.names[model]}, "
    if agreement := rank_correlation(estimate, test):
        rho, se = agreement
        reading += (
            f"{label} averages {amount(estimate.mean(), 3)}, and the expected test error is "
            f"{true_value(context.expected, 'test', model)}. Its rank correlation with the same "
            f"set’s test error is {uncertain(rho, se)}"
        ) + (": it does not tell you how good this fit is." if rho + 2 * se < WEAK else ".")
    else:
        reading += f"{label} has too few distinct values here to compare with the test error."

    top = axes.round_up(2.2 * np.median(many.test[model]))
    frame = axes.Axis("The same set’s test error", 0, top), axes.Axis(short_label(name), 0, top)
    plot = context.plot(scene, "scatter-plot", frame, reading)
    plot.line([0, top], [0, top], colours.NOISE, "equal", width=1.5, dash="dot")
    if expected < top:
        plot.level(expected, colours.TEST, "expected", dash="solid")
    test, estimate = test[:MOST_DOTS], estimate[:MOST_DOTS]
    outside = (test > top) | (estimate > top)
    plot.dots(test[~outside], estimate[~outside], colours.of_estimator(name), 6, opacity=0.5)
    scene.slots["scatter-plot-caption"] = join(
        f"{context.family.names[model]}: one dot for each of {counted(len(test), 'set')}"
        + (f"; {outside.sum()} beyond the frame." if outside.any() else ".")
    )
    scene.slots["scatter-takeaways"] = paragraphs(reading)
