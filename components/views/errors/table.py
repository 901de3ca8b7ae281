"""The tables of errors: a short one, and all the numbers."""

import htpy as h
import numpy as np
import pandas as pd
from markupsafe import Markup

from core.arrays import Floats
from core.learners import Errors, LinearLearner
from core.tables import model_table

from ...drawing import layers
from ...drawing.layers import Layer
from ...drawing.markup import Content, button, join, margined, star, table
from ...drawing.words import counted, degrees_of_freedom
from ..context import Context

MORE = Layer("more", "More numbers", is_usual=False, holds=("full-table",))
MOST_COLUMNS, ON_A_PHONE = 6, 3


def short_table(context: Context, focus: int) -> Markup:
    """One column a model, for the few that are nearest to the focus and the best."""
    run, family = context.run, context.family
    best = context.verdict.winner if context.shows(layers.BEST) else None
    wanted = _by_interest(len(family), focus, best)
    models = sorted(wanted[:MOST_COLUMNS])

    def averages(errors: Floats) -> list[Content]:
        return [context.error(errors[model]) for model in models]

    rows = {(layers.TRAINING, "Training"): averages(run.average.train)}
    if context.shows_truth:
        rows[layers.IN_SAMPLE, "In-sample"] = averages(run.average.in_sample)
        rows[layers.TEST, "Test"] = [_average_test(context, model) for model in models]
        if context.problem.infinite[models].any():
            rows[layers.TEST, "Test, median"] = averages(run.median_test)
        rows[layers.TEST, "Test, true"] = [_true(context, "test", model) for model in models]
    kinds = [
        {"focus": model == focus, "best": model == best, "far": model in wanted[ON_A_PHONE:]}
        for model in models
    ]
    head = [
        h.th(scope="col", class_=kind)[
            button([family.names[model], star() if model == best else ""], "model", model)
        ]
        for model, kind in zip(models, kinds, strict=True)
    ]
    body = [
        h.tr[
            h.th(scope="row", class_=layer.label)[label],
            [h.td(class_=kind)[cell] for kind, cell in zip(kinds, cells, strict=True)],
        ]
        for (layer, label), cells in rows.items()
    ]
    corner = h.th(scope="col")[_averaged(context)]
    return join(h.thead[h.tr[corner, head]], h.tbody[body])


def _by_interest(count: int, focus: int, best: int | None) -> list[int]:
    """The focus, the best and the two ends, and then whichever fills the widest gap."""
    wanted = list(dict.fromkeys([focus, focus if best is None else best, 0, count - 1]))
    while len(wanted) < min(count, MOST_COLUMNS):
        wanted.append(int(np.abs(np.arange(count)[:, None] - wanted).min(axis=1).argmax()))
    return wanted


def _averaged(context: Context) -> str:
    sets = counted(context.run.settings.B, "set")
    return f"Root of the average of {sets}" if context.options.root else f"Average of {sets}"


def _average_test(context: Context, model: int) -> Content:
    if context.problem.infinite[model]:
        return h.small["no estimate"]
    return context.error(context.run.average.test[model])


def _true(context: Context, name: str, model: int) -> Content:
    text = context.true_error(name, model)
    return "infinite" if text == "∞" else margined(text)


def full_table(context: Context, focus: int) -> Markup:
    run, family, models = context.run, context.family, range(len(context.family))
    columns: dict[str, list[Content]] = {}
    if _shows_df(context):
        columns["df"] = [margined(degrees_of_freedom(context.df, model)) for model in models]
    columns["Training"] = [*map(context.error, run.average.train)]
    best = context.verdict.winner if context.shows_truth else None
    if context.shows_truth:
        columns |= {
            "Training, true": [_true(context, "train", model) for model in models],
            "In-sample": [*map(context.error, run.average.in_sample)],
            "In-sample, true": [_true(context, "in_sample", model) for model in models],
            "Test": [_average_test(context, model) for model in models],
            "Test, median": [*map(context.error, run.median_test)],
            "Test, true": [_true(context, "test", model) for model in models],
        }
    rows = (
        ([family.names[m], star() if m == best else ""], [cells[m] for cells in columns.values()])
        for m in models
    )
    caption = _averaged(context) + ", beside the true expectations" * context.shows_truth
    return table(caption, ["Model", *columns], rows, focus)


def _shows_df(context: Context) -> bool:
    """Unless the learner is linear, df depends on the truth."""
    return context.shows_truth or isinstance(context.family, LinearLearner)


def table_to_download(context: Context) -> pd.DataFrame:
    if not context.shows_truth:
        df = {"df": context.df.value} if _shows_df(context) else {}
        return model_table(context.family, **df, train=context.run.average.train)
    true = vars(context.expected)
    columns = [f"{name}{part}" for part in ("", "_se") for name in Errors._fields]
    averages = context.run.table(context.df.value)
    return averages.assign(**{f"true_{name}": true[name] for name in columns})
