"""The table of errors, and the takeaways that follow from it."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from core.experiment.verdict import best_model, judge

from ...drawing import colours
from ...drawing.markup import (
    Content,
    badge,
    button,
    heading,
    paragraphs,
    row,
    swatch,
    table,
    tag,
)
from ...drawing.words import amount, brief, counted, models_named, uncertain
from ..base import Context


def error_table(context: Context, focus: int | None) -> Markup:
    run, family = context.run, context.family
    groups: dict[tuple[str, str], dict[str, list[Content]]] = {
        ("Training", "train"): {"average": [*map(amount, run.average.train)]}
    }
    best = None
    if context.shows_truth:
        expected = context.expected
        best = int(best_model(expected.test))
        groups["Training", "train"]["true"] = [*map(amount, expected.train)]
        groups["In-sample", "in-sample"] = {
            "average": [*map(amount, run.average.in_sample)],
            "true": [*map(amount, expected.in_sample)],
        }
        groups["Test", "test"] = {
            "average": [
                tag("small", "no estimate") if infinite else amount(average)
                for average, infinite in zip(
                    run.average.test, context.problem.infinite, strict=True
                )
            ],
            "median": [*map(amount, run.median_test)],
            "true": [
                ["∞ ", tag("small", "infinite")] if np.isinf(test) else uncertain(test, se)
                for test, se in zip(expected.test, expected.test_se, strict=True)
            ],
        }
    head = [
        [heading("Model", rowspan=2), heading("df", rowspan=2, title="Degrees of freedom")]
        + [
            heading(name, colspan=len(group), scope="colgroup", class_=concept)
            for (name, concept), group in groups.items()
        ],
        [heading(kind) for group in groups.values() for kind in group],
    ]
    columns = [column for group in groups.values() for column in group.values()]
    rows = (
        row(
            [_model_button(context, model, model == focus), badge("best") if model == best else ""],
            [brief(run.df[model], 3), *(column[model] for column in columns)],
            "best" if model == best else None,
        )
        for model in range(len(family))
    )
    caption = f"Averages of {counted(run.settings.B, 'training set')}"
    return table(caption + ", beside the true expectations" * context.shows_truth, head, rows)


def _model_button(context: Context, model: int, is_focus: bool) -> Markup:
    label = [swatch(colours.of_model(model, len(context.family))), context.family.names[model]]
    return button(label, "model", "" if is_focus else model, aria_pressed=str(is_focus).lower())


def table_to_download(context: Context) -> pd.DataFrame:
    averages, expected = context.run.table(), context.expected
    if not context.shows_truth:
        return averages[[context.family.parameter, "model", "df", "train"]]
    return averages.assign(
        true_train=expected.train, true_in_sample=expected.in_sample, true_test=expected.test
    )


def error_takeaways(context: Context) -> Markup:
    if not context.shows_truth:
        return paragraphs(
            "The truth is hidden, as it is in practice. From the points and the training error "
            "alone, which model would you trust on new data?"
        )
    family, expected, infinite = context.family, context.expected, context.problem.infinite
    verdict = judge(expected.test)
    best, sigma2 = verdict.best, context.settings.sigma2

    def said(label: str, models: list[int], rest: str) -> Content:
        return [tag("b", f"{label}: {models_named(family, models)}. "), rest] if models else ""

    value = uncertain(expected.test[best], expected.test_se[best])
    about_best = f"Its true test error is {value}"
    about_best += f"; noise alone costs {brief(sigma2)}." if sigma2 else "."
    if expected.bias2[best] > 0 and (unbiased := np.flatnonzero(expected.bias2 == 0)).size:
        about_best += f" It is wrong, yet beats {family.names[unbiased[0]]}, which contains f."
    stiffest = f"Too stiff: bias² is up to {amount(expected.bias2[: max(best, 1)].max(), 3)}."
    return paragraphs(
        said("Underfit", verdict.underfit, stiffest),
        said("Best", [best], about_best) if len(family) > 1 else said("Only", [best], about_best),
        said("Just as good", verdict.tied, ""),
        said("Overfit", verdict.overfit, "Closer to the training points, but worse on new ones."),
        said(
            "Infinite expected test error",
            np.flatnonzero(infinite).tolist(),
            f"At n = {context.settings.n}, rare sets extrapolate so wildly that the average "
            "estimates nothing. Read the median.",
        ),
    )
