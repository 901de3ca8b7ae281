from functools import cache

import numpy as np

from components.page.choices import shown_model
from components.page.guide import step_of
from components.page.request import open_link
from core import expected_errors, simulate
from core.estimators.selection import study
from core.expectation.overall import expect
from core.experiment.fitted import Fitted
from core.experiment.redraws import redraw
from core.learners import bagging

UNIT = np.linspace(-1, 1, 401)


def is_u(errors):
    """Whether they fall to a lowest point, and then rise."""
    best, steps = errors.argmin(), np.diff(errors)
    return 0 < best < len(steps) and (steps[:best] < 0).all() and (steps[best:] > 0).all()


def _value(state):
    """The degree, λ, leaves or rounds of the model in focus."""
    return state.settings.family.values[shown_model(state) or 0]


def _spread(state):
    """The standard deviation, along x, of the fits that the bias view draws."""
    family, place = state.settings.family.alone(shown_model(state) or 0)
    fits = Fitted.first_sets(state.settings, state.options.fits, family)
    return fits.curves(UNIT)[place].std(axis=1)


def false_claims(lesson, number):
    link = f"lesson={lesson}&step={number}"
    asked, told = open_link(link), open_link(f"{link}&answer=0")
    assert asked.problems + told.problems == []
    settings, options, _ = told.state
    run, along = simulate(settings), settings.span.to_x(UNIT)
    x, y = run.training_set(options.set)

    @cache
    def studied(estimator):
        return study(settings, [estimator], options, range(1000))

    def redrawn(kind):
        fit = Fitted.one_set(settings, options.set)
        draws = redraw(fit, options.model, settings, getattr(options, kind), kind == "fresh_x")
        return draws.running_mean[-1]

    # What a claim may use. `earlier` and `before` are `run` and `true` before the reveal.
    # `f`, `curve` and `spread` are taken at the x in `along`, for the set and model that are shown.
    names = {
        "np": np,
        "expected_errors": expected_errors,
        "settings": settings,
        "options": options,
        "run": run,
        "x": x,
        "y": y,
        "along": along,
        "f": settings.truth(UNIT),
        "curve": run.predict(options.set, along)[shown_model(told.state) or 0],
        "weights": Fitted.one_set(settings, options.set).coefficients(in_x=False),
        "value": _value(told.state),
        "value_before": _value(asked.state),
        "spread": _spread(told.state),
        "spread_before": _spread(asked.state),
        "true": expect(settings.problem),
        "earlier": simulate(asked.state.settings),
        "before": expect(asked.state.settings.problem),
        "studied": studied,
        "picks": lambda estimator: studied(estimator).picks[estimator],
        "redrawn": redrawn,
        "run_with": lambda **changes: simulate(settings.replace(**changes)),
        "true_with": lambda **changes: expect(settings.replace(**changes).problem),
        "is_u": is_u,
        "bagging": bagging,
    }
    return [claim for claim in step_of(lesson, number).claims if not eval(claim, names)]
