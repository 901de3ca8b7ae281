"""A student's own sample in a round."""

from typing import Any

import htpy as h
import numpy as np

from core import Plan
from core.arrays import Floats
from core.estimators.observed import assess
from core.experiment.fitted import Fitted
from core.experiment.single import errors_of_set
from core.experiment.verdict import best_model

from ..drawing import axes, colours
from ..drawing.fits import CURVE, draw_points
from ..drawing.markup import Content, join, readout
from ..drawing.plot import Plot
from ..drawing.words import amount, titles
from .room import Ballot
from .rounds import crowd_of, settings_of

Frame = dict[str, Any]  # figures, and slots of HTML
CROSS_VALIDATION = colours.of_estimator("kfold")


def frame(fits: Plot, errors: Plot | None, slots: dict[str, Content]) -> Frame:
    plots = {"round-fit-plot": fits} | ({"round-error-plot": errors} if errors else {})
    unused = dict.fromkeys(["round-sum", "round-takeaways", "round-error-plot-caption"])
    return {
        "figures": {name: plot.figure() for name, plot in plots.items()},
        "slots": {name: str(join(content)) for name, content in (unused | slots).items()},
    }


def frames_to_choose_from(ballot: Ballot, seat: int) -> list[Frame]:
    """One for each model, so that the slider needs no server. All is from the points alone."""
    settings = settings_of(ballot.link)
    fit = Fitted.one_set(settings, seat)
    family, assessment = fit.family, assess(fit, Plan(), seed=0)
    train = assessment.estimate("train")[:, 0]
    kfold = assessment.estimate("kfold")[:, 0] if ballot.earlier else None
    y_axis = axes.padded("y", fit.points()[1].min(), fit.points()[1].max(), 0.15)
    at, frames = _positions(fit), []
    for model, (title, curve) in enumerate(zip(titles(family), fit.curves(at), strict=True)):
        plot = Plot(axes.padded("x", *fit.span), y_axis, f"Your points, fitted by {title}.")
        plot.line(fit.span.to_x(at), curve[:, 0], colours.FOCUS, width=4, name="fit")
        draw_points(plot, *fit.points())
        readings, errors = [("training error", amount(train[model]), "training")], None
        if kfold is not None:
            readings.append(("cross-validation", amount(kfold[model]), "held-out"))
            errors = _error_plot(fit, model, "Your training and cross-validation errors.")
            errors.series(family.positions, train, colours.TRAIN, "training")
            errors.series(family.positions, kfold, CROSS_VALIDATION, "CV", symbol=2)
        slots: dict[str, Content] = {
            "round-question": "Which model would you trust on new data?",
            "round-fit-plot-title": "Your own sample",
            "round-fit-plot-caption": readout(*readings),
            "round-error-plot-title": "What your points can tell",
            "round-model": title,
        }
        frames.append(frame(plot, errors, slots))
    return frames


def own_result(ballot: Ballot, seat: int) -> Frame:
    settings, model = settings_of(ballot.link), ballot.pick_of(seat)
    fit, errors = Fitted.one_set(settings, seat), errors_of_set(settings, seat)
    family, at, best = fit.family, _positions(fit), int(best_model(errors.test))
    x, y_axis = fit.span.to_x(at), axes.Scale([settings]).y
    plot = Plot(axes.padded("x", *fit.span), y_axis, "Your points, your fit and the true f.")
    plot.line(x, settings.truth(at), colours.TRUTH, "true f")
    heading, caption = "You handed in no fit.", join()
    if model is not None:
        plot.line(x, fit.curves(at)[model, :, 0], colours.FOCUS, "yours", width=4)
        crowd = crowd_of(ballot)
        place = crowd.places[crowd.students.index(seat)]
        heading = f"Place {place:,} of {len(crowd.students):,}, with {family.names[model]}"
        names = ("training", "in-sample", "test")
        caption = readout(*((n, amount(e[model]), n) for n, e in zip(names, errors, strict=True)))
    draw_points(plot, *fit.points())
    against = _error_plot(fit, model, "Each model’s training and test error on your sample.")
    against.series(family.positions, errors.train, colours.TRAIN, "training")
    against.series(family.positions, errors.test, colours.TEST, "test", symbol=2)
    against.mark_best(family.positions[best], errors.test[best])
    return frame(
        plot,
        against,
        {
            "round-question": heading,
            "round-fit-plot-title": "Your fit and the truth",
            "round-fit-plot-caption": caption,
            "round-error-plot-title": "Every model, on your sample",
            "round-takeaways": h.p[
                f"For your points {family.names[best]} was best, with test error "
                f"{amount(errors.test[best])}."
            ],
        },
    )


def _positions(fit: Fitted) -> Floats:
    return np.union1d(CURVE[::2], fit.fits.t[:100, 0])


def _error_plot(fit: Fitted, model: int | None, description: str) -> Plot:
    y_axis = axes.errors_up_to(1.25 * float(fit.fits.y.var()), 0, log=False)
    plot = Plot(axes.models(fit.family), y_axis, description)
    if model is not None:
        plot.mark_focus(fit.family.positions, model)
    return plot
