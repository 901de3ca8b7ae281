import numpy as np

from components.page.guide import step_of
from components.page.request import open_link
from core import expected_errors, simulate
from core.estimators.selection import study
from core.expectation.overall import expect
from core.experiment.fitted import Fitted
from core.experiment.redraws import redraw


def false_claims(lesson, number):
    link = f"lesson={lesson}&step={number}"
    asked, told = open_link(link), open_link(f"{link}&answer=0")
    assert asked.problems + told.problems == []
    settings, options, _ = told.state
    run = simulate(settings)

    def studied(estimator):
        return study(settings, [estimator], options, range(1000))

    def redrawn(kind):
        fit = Fitted.one_set(settings, options.set)
        draws = redraw(fit, options.model, settings, getattr(options, kind), kind == "fresh_x")
        return draws.running_mean[-1]

    # What a claim may use. `earlier` and `before` are `run` and `true` before the reveal.
    names = {
        "np": np,
        "expected_errors": expected_errors,
        "settings": settings,
        "options": options,
        "run": run,
        "x": run.training_set(options.set)[0],
        "true": expect(settings.problem),
        "earlier": simulate(asked.state.settings),
        "before": expect(asked.state.settings.problem),
        "studied": studied,
        "picks": lambda estimator: studied(estimator).picks[estimator],
        "redrawn": redrawn,
    }
    return [claim for claim in step_of(lesson, number).claims if not eval(claim, names)]
