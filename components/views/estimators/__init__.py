"""Estimators beside the truth: on one training set, and across many."""

from collections import Counter

import htpy as h

from core.arrays import Floats
from core.estimators.catalogue import ESTIMATORS
from core.estimators.folds import many_splits
from core.estimators.selection import Study, sets_to_study, study
from core.experiment.verdict import best_model
from core.settings.problem import Problem

from ...drawing import colours, layers
from ...drawing.estimates import (
    draw_estimates,
    estimator_choices,
    fewer_folds,
    short_label,
    undefined_reasons,
    unused_plan,
)
from ...drawing.layers import Layer
from ...drawing.panels import holder, pair, panel, section, table_panel, takeaways
from ...drawing.words import listed, titles
from .. import scripts
from ..context import Context
from ..scene import Scene
from ..view import View
from .fold import FOLD_LAYERS, draw_fold
from .picks import PICKS, cost_table, draw_picks, pick_takeaways, picks_to_download
from .scatter import SCATTER, draw_scatter, judged


def draw(context: Context) -> Scene:
    settings, options = context.settings, context.options
    names = list(dict.fromkeys(options.estimators))
    count = sets_to_study(settings, names, options)
    one = study(settings, names, options, range(options.set, options.set + 1), context.budget)
    many = study(settings, names, options, range(count), context.budget)

    scene = Scene(
        idle=unused_plan([*names, "kfold"]), table=lambda: picks_to_download(context, many)
    )
    scene.slots["estimators-choices"] = estimator_choices(list(ESTIMATORS), names)
    scene.notices += fewer_folds(options.folds, settings.n)
    model = context.model(_middling(context.problem))
    scene.python = lambda: scripts.of_estimators(context, names, count, model, judged(many))
    scene.offer_models(titles(context.family), model)
    draw_fold(context, scene, model)
    _draw_one_set(context, scene, one, model)
    if context.shows(PICKS):
        draw_picks(context, scene, many, model)
    scene.slots["picks-table"] = cost_table(context, many)
    scene.slots["estimators-takeaways"] = pick_takeaways(context, many)
    if context.shows(SCATTER):
        draw_scatter(context, scene, many, model)
    return scene


def _middling(problem: Problem) -> int:
    return len(problem.family) // (4 if problem.family.peak(problem.n) else 3)


def _draw_one_set(context: Context, scene: Scene, one: Study, model: int) -> None:
    family, x, options = context.family, context.family.positions, context.options
    estimates = {name: values[:, 0] for name, values in one.estimates.items()}
    picks = {name: int(pick[0]) for name, pick in one.picks.items()}
    summary = _picks_in_words(context, picks)
    plot = context.plot(scene, "estimate-plot", context.error_axes, summary)
    plot.mark_focus(x, model)
    if context.shows(layers.TRAINING):
        plot.line(x, one.train[:, 0], colours.TRAIN, "training", dash="dot")
    if context.shows(layers.TEST):
        plot.line(x, one.test[:, 0], colours.TEST, "test", width=5, opacity=0.75, pin=True)
    se = None if one.kfold_se is None else one.kfold_se[:, 0]
    if context.shows(SPLITS):
        splits = many_splits(context.settings, options.set, options.folds, context.budget)
        plot.bundle(x, splits, colours.of_estimator("kfold"), 0.6, 1.6, name="splits")
        plot.label(splits[0], colours.of_estimator("kfold"), f"{len(splits)} splits")
        summary = _splits_in_words(context, splits)
    else:
        draw_estimates(plot, family, estimates, picks, se)
    reasons = undefined_reasons(family, context.settings.n, estimates)
    scene.slots["estimate-plot-caption"] = " ".join([summary, *reasons])


def _picks_in_words(context: Context, picks: dict[str, int]) -> str:
    pickers: dict[int, list[str]] = {}
    for name, pick in picks.items():
        pickers.setdefault(pick, []).append(short_label(name))
    claims = [
        f"{listed(names)} pick{'' if names[1:] else 's'} {context.family.names[pick]}"
        for pick, names in pickers.items()
        if pick >= 0
    ]
    return f"Rings: {'; '.join(claims)}." if claims else "Nothing can be picked."


def _splits_in_words(context: Context, splits: Floats) -> str:
    counts = Counter(pick for pick in best_model(splits.T).tolist() if pick >= 0)
    picks = [f"{context.family.names[pick]} ({times}×)" for pick, times in counts.most_common()]
    return f"The same points, split anew, pick {listed(picks or ['nothing'])}."


SPLITS = Layer("splits", "ten splits", colours.of_estimator("kfold"), is_usual=False)
ERROR_LAYERS = (layers.TRAINING, layers.TEST, SPLITS)

VIEW = View(
    tab="Estimators",
    question="Can the data alone choose the model?",
    layout=[
        pair(
            panel("fold-plot", "Held-out fold", layers=FOLD_LAYERS, in_row=0, holds=["fold"]),
            panel(
                "estimate-plot",
                "This set’s estimates",
                layers=ERROR_LAYERS,
                holds=["set"],
                shows_errors=True,
            ),
            kind="stage",
        ),
        h.div(class_="beneath")[[*map(holder, ("estimators", "folds", "holdout", "test_size"))]],
        pair(
            table_panel("picks-table", "Picks by estimator"),
            takeaways("estimators", PICKS, SCATTER),
            kind="tabled notes",
        ),
        section(PICKS, pair(panel("picks-plot", "How often each model is picked"), kind="one")),
        section(
            SCATTER,
            pair(
                panel("scatter-plot", "Does the estimate follow this set’s own error?"),
                takeaways("scatter", is_main=False),
                kind="tabled",
            ),
        ),
    ],
    draw=draw,
    toolbar=("estimators", "set", "model", "fold", "folds", "holdout", "test_size", "log"),
    layers=(*FOLD_LAYERS, *ERROR_LAYERS, PICKS, SCATTER),
    simulates=lambda options: False,
    default_model=_middling,
    holds_default=False,
)
