"""Estimators beside the truth: on one training set, and across many."""

from core.estimators.catalogue import ESTIMATORS
from core.estimators.selection import Study, sets_to_study, study

from ...drawing import axes, colours
from ...drawing.estimates import (
    draw_estimates,
    estimator_choices,
    fewer_folds,
    short_label,
    undefined_reasons,
    unused_plan,
)
from ...drawing.markup import join
from ...drawing.panels import pair, panel, table_panel, takeaways
from ...drawing.plot import Plot
from ...drawing.script import script
from ...drawing.words import listed
from ..context import Context
from ..scene import Scene
from ..view import View
from .picks import cost_table, draw_picks, pick_takeaways, picks_to_download
from .scatter import draw_scatter


def draw(context: Context) -> Scene:
    settings, options = context.settings, context.options
    names = list(dict.fromkeys(options.estimators))
    count = sets_to_study(settings, names, options)
    one = study(settings, names, options, range(options.set, options.set + 1), context.budget)
    many = study(settings, names, options, range(count), context.budget)

    scene = Scene(idle=unused_plan(names), table=lambda: picks_to_download(context, many))
    scene.slots["estimators-choices"] = estimator_choices(list(ESTIMATORS), names)
    if "folds" not in scene.idle:
        scene.notices += fewer_folds(options.folds, settings.n)
    scene.python = script(
        "from core import Plan, Settings, study",
        settings,
        f"plan = Plan(folds={options.folds}, holdout={options.holdout}, "
        f"test_size={options.test_size})",
        f"many = study(settings, {names}, plan, range({count}))",
        "for name, picks in many.picks.items():",
        "    print(name, picks[:20], many.cost(name).mean())",
    )
    _draw_one_set(context, scene, one)
    draw_picks(context, scene, many)
    scene.slots["picks-table"] = cost_table(context, many)
    scene.slots["estimators-takeaways"] = pick_takeaways(context, many)
    if context.shows_truth:
        draw_scatter(context, scene, many)
    else:
        scene.idle.add("model")
    return scene


def _draw_one_set(context: Context, scene: Scene, one: Study) -> None:
    family, x = context.family, context.family.positions
    estimates = {name: values[:, 0] for name, values in one.estimates.items()}
    picks = {name: int(pick[0]) for name, pick in one.picks.items()}
    chosen = [f"{short_label(name)} picks {family.names[p]}" for name, p in picks.items() if p >= 0]
    summary = f"On set {context.options.set:,}, {listed(chosen or ['nothing can be picked'])}."
    plot = scene.plots["estimate-plot"] = Plot(axes.models(family), context.scale.errors(), summary)
    plot.line(x, one.train[:, 0], colours.TRAIN, "training", dash="dot")
    if context.shows_truth:
        plot.line(x, one.test[:, 0], colours.TEST, "test", width=6, opacity=0.75, pin=True)
    se = None if one.kfold_se is None else one.kfold_se[:, 0]
    draw_estimates(plot, family, estimates, picks, se)
    scene.slots["estimate-plot-caption"] = join(
        " ".join([summary, *undefined_reasons(family, context.settings.n, estimates)]),
        " Rings mark the picks" + (", whiskers ±1 standard error." if se is not None else "."),
    )


VIEW = View(
    tab="Estimators",
    question="Can the data alone choose the model?",
    layout=[
        pair(
            panel("estimate-plot", "One training set’s estimates", "medium"),
            panel("picks-plot", "How often each model is picked", "medium"),
        ),
        pair(
            table_panel("picks-table", "Picks by estimator"),
            takeaways("estimators"),
            kind="tabled",
        ),
        pair(
            panel("scatter-plot", "Does the estimate follow this set’s own error?", "medium"),
            takeaways("scatter"),
            kind="wide needs-truth",
        ),
    ],
    draw=draw,
    toolbar=("estimators", "set", "model", "folds", "holdout", "test_size", "log"),
    simulates=lambda options: False,
)
