"""The table of errors."""

import pandas as pd
from markupsafe import Markup

from core.expectation.overall import Expectation
from core.learners import Errors, LinearLearner
from core.tables import model_table

from ...drawing import colours
from ...drawing.markup import (
    Content,
    badge,
    button,
    heading,
    margined,
    row,
    swatch,
    table,
    tag,
)
from ...drawing.words import amount, counted, degrees_of_freedom, true_value
from ..context import Context


def error_table(context: Context, focus: int | None) -> Markup:
    run, family = context.run, context.family
    groups: dict[tuple[str, str], dict[str, list[Content]]] = {
        ("Training", "train"): {"average": [*map(amount, run.average.train)]}
    }
    best = None
    if context.shows_truth:
        expected = context.expected
        best = context.verdict.winner
        groups["Training", "train"]["true"] = _true_column(expected, "train")
        groups["In-sample", "in-sample"] = {
            "average": [*map(amount, run.average.in_sample)],
            "true": _true_column(expected, "in_sample"),
        }
        groups["Test", "test"] = {
            "average": [
                tag("small", "no estimate") if infinite else context.test_error(average)
                for average, infinite in zip(
                    run.average.test, context.problem.infinite, strict=True
                )
            ],
            "median": [*map(context.test_error, run.median_test)],
            "true": _true_column(expected, "test"),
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
            [_df_cell(context, model), *(column[model] for column in columns)],
            "best" if model == best else None,
        )
        for model in range(len(family))
    )
    caption = f"Averages of {counted(run.settings.B, 'training set')}"
    return table(caption + ", beside the true expectations" * context.shows_truth, head, rows)


def _true_column(true: Expectation, name: str) -> list[Content]:
    values = (true_value(true, name, model) for model in range(len(true.test)))
    return [["∞ ", tag("small", "infinite")] if text == "∞" else margined(text) for text in values]


def _df_cell(context: Context, model: int) -> Content:
    return margined(degrees_of_freedom(context.df, model)) if _shows_df(context) else "hidden"


def _shows_df(context: Context) -> bool:
    """Unless the learner is linear, df depends on the truth."""
    return context.shows_truth or isinstance(context.family, LinearLearner)


def _model_button(context: Context, model: int, is_focus: bool) -> Markup:
    label = [swatch(colours.of_model(model, len(context.family))), context.family.names[model]]
    return button(label, "model", "" if is_focus else model, aria_pressed=str(is_focus).lower())


def table_to_download(context: Context) -> pd.DataFrame:
    if not context.shows_truth:
        df = {"df": context.df.value} if _shows_df(context) else {}
        return model_table(context.family, **df, train=context.run.average.train)
    true = vars(context.expected)
    columns = [f"{name}{part}" for part in ("", "_se") for name in Errors._fields]
    averages = context.run.table(context.df.value)
    return averages.assign(**{f"true_{name}": true[name] for name in columns})
