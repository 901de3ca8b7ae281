"""What the true errors say about each model."""

import htpy as h
import numpy as np
from markupsafe import Markup

from core.experiment.descents import two_descents
from core.experiment.verdict import CLEAR

from ...drawing.markup import Content, paragraphs
from ...drawing.words import brief, degrees_of_freedom, models_named, subject, true_value
from ..context import Context

WHY_INFINITE = "Rare sets are so wild that the average estimates nothing. Read the median."


def error_takeaways(context: Context, focus: int) -> Markup:
    """The model in focus, and then the best."""
    if not context.shows_truth:
        return paragraphs(
            "The truth is hidden, as it is in practice. From the points and the training error "
            "alone, which model would you trust on new data?"
        )
    return paragraphs(
        _descents(context) or _about_the_focus(context, focus),
        _about_the_best(context),
        _price_of_searching(context, focus),
    )


def _about_the_focus(context: Context, focus: int) -> Content:
    verdict, name = context.verdict, subject(context.family.names[focus])
    error = f"true test {context.error_word} is {context.true_error('test', focus)}."
    if context.problem.infinite[focus]:
        return [h.b[f"{name} has an infinite expected test error. "], WHY_INFINITE]
    if focus in verdict.overfit:
        closeness = _closeness(context, [focus]).lower()
        return [h.b[f"{name} overfits. "], f"It is {closeness} to its own points, but its {error}"]
    if focus in verdict.underfit:
        cause = "It is too simple" if focus < verdict.best else "It misses even its own points"
        return [h.b[f"{name} underfits. "], f"{cause}, and its {error}"]
    return h.b[f"{name} is just as good as the best."] if focus in verdict.tied else ""


def _closeness(context: Context, models: list[int]) -> str:
    train = context.expected.train
    return "Closer" if (train[models] < train[context.verdict.best]).all() else "As close"


def _said(context: Context, label: str, models: list[int], rest: str) -> Content:
    return [h.b[f"{label}: {models_named(context.family, models)}. "], rest] if models else ""


def full_verdict(context: Context) -> Markup:
    """Of every model."""
    if not context.shows_truth:
        return Markup()
    true, verdict = context.expected, context.verdict
    most_biased = max(verdict.underfit, key=lambda model: true.bias2[model], default=0)
    is_simpler = max(verdict.underfit, default=-1) < verdict.best
    cause = "Too simple:" if is_simpler else "Worse even on the training points;"
    bias2, closeness = true_value(true, "bias2", most_biased), _closeness(context, verdict.overfit)
    infinite = np.flatnonzero(context.problem.infinite).tolist()
    worse = f"{closeness} to the training points, but worse on new ones."
    return paragraphs(
        _said(context, "Underfit", verdict.underfit, f"{cause} bias² is up to {bias2}."),
        _about_the_best(context),
        _said(context, "Just as good", verdict.tied, ""),
        _said(context, "Overfit", verdict.overfit, worse),
        _said(context, "Infinite expected test error", infinite, WHY_INFINITE),
    )


def _descents(context: Context) -> Content:
    if (found := two_descents(context.run)) is None:
        return ""
    names, medians = context.family.names, context.run.median_test
    first, second = (
        f"{context.error(medians[m], 3)} at {names[m]}" for m in (found.first, found.second)
    )
    outcome = {found.first: "The first is lower.", found.second: "The second is lower."}
    why = (
        " Why the median? Now and then two x nearly coincide, and passing through both costs so "
        "much that the mean is infinite."
    )
    return [
        h.b["Two descents. "],
        f"The median test {context.error_word} is {first}. It peaks at {names[found.peak]}, ",
        f"the first to pass through all {context.settings.n} points, and falls again to {second}. ",
        "They are too close to call." if found.lower is None else outcome[found.lower],
        why * bool(context.problem.infinite[found.second]),
    ]


def _price_of_searching(context: Context, model: int) -> Content:
    heights, df = context.family.fitted_numbers(context.family.values[model]), context.df
    if heights is None or not df.value[model] - CLEAR * df.se[model] > heights + 1e-6:
        return ""
    return [
        h.b["The price of searching. "],
        f"{context.family.names[model]} fit {heights} heights, but their optimism shows "
        f"{degrees_of_freedom(df, model)} degrees of freedom. The rest go on choosing the cuts.",
    ]


def _about_the_best(context: Context) -> Content:
    true, verdict, sigma2 = context.expected, context.verdict, context.settings.sigma2
    label = "Too close to call" if verdict.close else "Best" if len(context.family) > 1 else "Only"
    words = f"{'The lowest' if verdict.close else 'Its'} true test {context.error_word} is "
    words += context.true_error("test", verdict.best)
    noise = brief(sigma2**0.5 if context.options.root else sigma2)
    words += f"; noise alone costs {noise}." if sigma2 else "."
    unbiased = np.flatnonzero((true.bias2 == 0) & (true.bias2_se == 0))
    if not verdict.close and unbiased.size and verdict.best not in unbiased:
        words += f" It is wrong, yet beats {context.family.names[unbiased[0]]}, which contains f."
    return _said(context, label, verdict.contenders, words)
