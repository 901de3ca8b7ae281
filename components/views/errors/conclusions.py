"""What the true errors say about each model."""

import numpy as np
from markupsafe import Markup

from core.experiment.descents import two_descents
from core.experiment.verdict import CLEAR

from ...drawing.markup import Content, paragraphs, tag
from ...drawing.words import amount, brief, degrees_of_freedom, models_named, true_value
from ..context import Context


def error_takeaways(context: Context) -> Markup:
    if not context.shows_truth:
        return paragraphs(
            "The truth is hidden, as it is in practice. From the points and the training error "
            "alone, which model would you trust on new data?"
        )
    family, true, verdict = context.family, context.expected, context.verdict

    def said(label: str, models: list[int], rest: str) -> Content:
        return [tag("b", f"{label}: {models_named(family, models)}. "), rest] if models else ""

    most_biased = max(verdict.underfit, key=lambda model: true.bias2[model], default=0)
    label = "Too close to call" if verdict.close else "Best" if len(family) > 1 else "Only"
    cause = (
        "Too stiff:"
        if max(verdict.underfit, default=-1) < verdict.best
        else "Worse even on the training points;"
    )
    is_closer = (true.train[verdict.overfit] < true.train[verdict.best]).all()
    closeness = "Closer" if is_closer else "As close"
    bias2 = true_value(true, "bias2", most_biased)
    return paragraphs(
        _descents(context),
        said("Underfit", verdict.underfit, f"{cause} bias² is up to {bias2}."),
        said(label, verdict.contenders, _about_the_best(context)),
        said("Just as good", verdict.tied, ""),
        said(
            "Overfit",
            verdict.overfit,
            f"{closeness} to the training points, but worse on new ones.",
        ),
        said(
            "Infinite expected test error",
            np.flatnonzero(context.problem.infinite).tolist(),
            f"At n = {context.settings.n}, rare sets extrapolate so wildly that the average "
            "estimates nothing. Read the median.",
        ),
        _price_of_searching(context, context.model(verdict.best)),
    )


def _descents(context: Context) -> Content:
    if (found := two_descents(context.run)) is None:
        return ""
    names, medians = context.family.names, context.run.median_test
    first, second = (f"{amount(medians[m], 3)} at {names[m]}" for m in (found.first, found.second))
    outcome = {found.first: "The first is lower.", found.second: "The second is lower."}
    why = (
        " Why the median? Now and then two x nearly coincide, and passing through both costs so "
        "much that the mean is infinite."
    )
    return [
        tag("b", "Two descents. "),
        f"The median test error is {first}. It peaks at {names[found.peak]}, the first to pass "
        f"through all {context.settings.n} points, and falls again to {second}. ",
        "They are too close to call." if found.lower is None else outcome[found.lower],
        why * bool(context.problem.infinite[found.second]),
    ]


def _price_of_searching(context: Context, model: int) -> Content:
    heights, df = context.family.fitted_numbers(context.family.values[model]), context.df
    if heights is None or not df.value[model] - CLEAR * df.se[model] > heights + 1e-6:
        return ""
    return [
        tag("b", "The price of searching. "),
        f"{context.family.names[model]} fit {heights} heights, but their optimism shows "
        f"{degrees_of_freedom(df, model)} degrees of freedom. The rest go on choosing the cuts.",
    ]


def _about_the_best(context: Context) -> str:
    true, verdict, sigma2 = context.expected, context.verdict, context.settings.sigma2
    subject = "The lowest" if verdict.close else "Its"
    words = f"{subject} true test error is {true_value(true, 'test', verdict.best)}"
    words += f"; noise alone costs {brief(sigma2)}." if sigma2 else "."
    unbiased = np.flatnonzero((true.bias2 == 0) & (true.bias2_se == 0))
    if not verdict.close and unbiased.size and verdict.best not in unbiased:
        words += f" It is wrong, yet beats {context.family.names[unbiased[0]]}, which contains f."
    return words
