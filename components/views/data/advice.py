"""Which model the data support, and what to try next."""

import htpy as h
import numpy as np
from markupsafe import Markup

from core import Settings
from core.estimators.assessment import Assessment
from core.estimators.observed import recommended
from core.experiment.fitted import Fitted
from core.refusals import SettingError
from core.settings import MOST_INCLUDED

from ...drawing.markup import Content, button, paragraphs
from ...drawing.words import listed
from ...state.links import as_text
from ..context import Context
from .as_truth import as_truth

MORE_DEGREES = 3


def advice(context: Context, fit: Fitted, assessment: Assessment, model: int) -> Markup:
    names, pick, lowest = fit.family.names, recommended(assessment), assessment.pick("kfold")[0]
    if pick < 0:
        verdict: Content = "There are too few points to recommend a model."
    elif pick == lowest:
        verdict = [h.b[f"Recommended: {names[pick]}."], " It has the lowest K-fold error."]
    else:
        verdict = [
            h.b[f"Recommended: {names[pick]}."],
            " It is the simplest model within one standard error of the lowest K-fold error, ",
            ["which ", h.b[names[lowest]], " has."],
        ]
    return paragraphs(
        verdict,
        _more_models(context, fit) if lowest == len(names) - 1 else "",
        "In-sample and test error are not available: they need the true f and σ².",
        _carry(fit, assessment, model) if not context.options.embed else "",
    )


def _more_models(context: Context, fit: Fitted) -> Content:
    settings, family, asked = context.settings, fit.family, context.state.asked_degree
    said = "The lowest error is at the last model offered, so a more flexible one may do better. "
    if "max_degree" in family.settings:
        wanted = min(asked + MORE_DEGREES, Settings.highest("max_degree"))
        degree = min(wanted, len(np.unique(fit.fits.t)) - 1)
        if degree > asked:
            return [said, button(f"Go up to degree {degree}", "max_degree", degree)]
    last = family.values[-1]
    for further in (2 * last, float(f"{last / 100:.1g}")):
        if (
            family.parameter.accepts(further)
            and family.having([last, further]).values[-1] != last
            and family.points_needed(further) <= len(fit.fits.t)
        ):
            include = as_text((*settings.include, float(further))[-MOST_INCLUDED:])
            return [said, button(f"Add {family.parameter.name(further)}", "include", include)]
    return "The lowest error is at the most flexible model that this learner has for these data."


def _carry(fit: Fitted, assessment: Assessment, model: int) -> Content:
    name = fit.family.names[model]
    try:
        link, changes = as_truth(fit, assessment, model)
    except SettingError as error:
        return f"{name} cannot be used as the truth: {error}"
    changed = f", with {listed(changes)}" if changes else ""
    return [button("Use as the truth", "jump", link), f" Simulates from {name}{changed}."]
