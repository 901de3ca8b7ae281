"""Estimators beside the truth: on one training set, and across many."""

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.estimators.assessment import ESTIMATORS
from core.estimators.selection import Study, affordable_sets, study
from core.experiment.verdict import best_model

from ..drawing import axes, colours
from ..drawing.estimates import (
    draw_estimates,
    estimator_choices,
    fewer_folds,
    short_label,
    undefined_reasons,
    unused_plan,
)
from ..drawing.markup import Content, heading, join, paragraphs, row, swatch, table, tag
from ..drawing.panels import pair, panel, table_panel, takeaways
from ..drawing.plot import Plot
from ..drawing.script import script
from ..drawing.words import MINUS, NOT_DEFINED, amount, counted, listed
from .base import DRAG_SECONDS, Context, Scene, View

SECONDS = 0.12
MOST_DOTS = 300


def draw(context: Context) -> Scene:
    settings, options = context.settings, context.options
    names = list(dict.fromkeys(options.estimators))
    count = affordable_sets(settings, names, options, SECONDS)
    if (
        context.is_dragging
        and (fewer := affordable_sets(settings, names, options, DRAG_SECONDS)) < count
    ):
        context.shortcuts.append(f"the first {fewer} of {count:,} sets")
        count = fewer
    many = study(settings, names, options, range(count))
    one = study(settings, names, options, range(options.set, options.set + 1))

    scene = Scene(idle=unused_plan(names), table=lambda: _table(context, many))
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
    _draw_picks(context, scene, many)
    _write_costs(context, scene, many)
    if context.shows_truth:
        _draw_scatter(context, scene, many)
    else:
        scene.idle.add("model")
        scene.slots["estimators-takeaways"] = paragraphs(
            "These estimates need no truth. Choose a model by them, then reveal it."
        )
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
        " ".join([summary, *undefined_reasons(family, estimates)]),
        " Rings mark the picks" + (", whiskers ±1 standard error." if se is not None else "."),
    )


def _shares(many: Study, name: str) -> Floats:
    picks = many.picks[name]
    return np.bincount(picks[picks >= 0], minlength=len(many.test)) / len(picks)


def _draw_picks(context: Context, scene: Scene, many: Study) -> None:
    x, sets = context.family.positions, counted(many.test.shape[1], "training set")
    plot = scene.plots["picks-plot"] = Plot(
        axes.models(context.family),
        axes.Axis("Sets that pick it, %", 0, 100),
        f"How often each estimator picks each model over {sets}. The table gives the favourites.",
    )
    widths = 0.8 * axes.bar_room(x) / len(many.picks)
    for index, name in enumerate(many.picks):
        middles, colour = (
            x + (index - (len(many.picks) - 1) / 2) * widths,
            colours.of_estimator(name),
        )
        plot.bars(middles, 0 * x, 100 * _shares(many, name), 0.9 * widths, colour)
        plot.label([100 - index], colour, short_label(name))
    fewer = f" of the {context.settings.B:,}" * (many.test.shape[1] < context.settings.B)
    scene.slots["picks-plot-caption"] = join(
        f"Over the first {sets}{fewer}. In each group, the bars follow the order of the labels."
    )


def _write_costs(context: Context, scene: Scene, many: Study) -> None:
    def costs(errors: Floats, is_unbounded: bool = False) -> list[str]:
        if not context.shows_truth or not len(errors):
            return [NOT_DEFINED] * 2 * context.shows_truth
        average = "no estimate" if is_unbounded else amount(errors.mean())
        return [average, amount(float(np.median(errors)))]

    rows = []
    for name in many.picks:
        shares = _shares(many, name)
        favourite = f"{context.family.names[shares.argmax()]} ({shares.max():.0%})"
        label = [swatch(colours.of_estimator(name)), ESTIMATORS[name].label]
        rows.append(
            row(
                label,
                [
                    favourite if shares.any() else NOT_DEFINED,
                    *costs(many.cost(name), any(shares[context.problem.infinite])),
                ],
            )
        )
    columns = ["Estimator", "picks most often"]
    if context.shows_truth:
        columns += ["average", "median"]
        rows.append(
            row("Knowing the truth", ["each set’s best", *costs(many.test.min(axis=0))], "best")
        )
    caption = "The test error of the model that each one picks" if context.shows_truth else "Picks"
    scene.slots["picks-table"] = table(caption, [map(heading, columns)], rows)


def _draw_scatter(context: Context, scene: Scene, many: Study) -> None:
    best = int(best_model(context.expected.test))
    model = context.model(best)
    scene.offer_models(context.family, model)
    name = next((n for n in many.estimates if n in ("kfold", "loo")), next(iter(many.estimates)))
    label, expected = ESTIMATORS[name].label, context.expected.test[model]
    defined = ~np.isnan(many.estimates[name][model])
    test, estimate = many.test[model, defined], many.estimates[name][model, defined]
    subject = f"For {context.family.names[model]}, "
    if len(test) < 10 or not (np.ptp(test) and np.ptp(estimate)):
        reading = f"{label} has too few distinct values here to compare with the test error."
    else:
        agreement = np.corrcoef(test.argsort().argsort(), estimate.argsort().argsort())[0, 1]
        reading = (
            f"{label} averages {amount(estimate.mean(), 3)}, and the expected test error is "
            f"{amount(expected, 3)}. Its rank correlation with the same set’s test error is "
            f"{MINUS * bool(agreement <= -0.005)}{abs(agreement):.2f}"
        ) + (": it does not tell you how good this fit is." if agreement < 0.3 else ".")

    typical = np.median(many.test[model])
    top = axes.round_up(2.2 * typical)
    plot = scene.plots["scatter-plot"] = Plot(
        axes.Axis("The same set’s test error", 0, top),
        axes.Axis(short_label(name), 0, top),
        subject + reading,
    )
    plot.line([0, top], [0, top], colours.NOISE, "equal", width=1.5, dash="dot")
    if expected < top:
        plot.level(expected, colours.TEST, "expected", dash="solid")
    test, estimate = test[:MOST_DOTS], estimate[:MOST_DOTS]
    outside = (test > top) | (estimate > top)
    colour = colours.of_estimator(name)
    plot.dots(test[~outside], estimate[~outside], colour, 6, opacity=0.5)
    scene.slots["scatter-plot-caption"] = join(
        f"{context.family.names[model]}: one dot for each of {counted(len(test), 'set')}"
        + (f"; {outside.sum()} beyond the frame." if outside.any() else ".")
    )

    scene.slots["scatter-takeaways"] = paragraphs(subject + reading)
    scene.slots["estimators-takeaways"] = paragraphs(
        _cheapest(many),
        f"The model with the lowest true test error is {context.family.names[best]}.",
    )


def _cheapest(many: Study) -> Content:
    medians = {n: amount(float(np.median(cost))) for n in many.picks if len(cost := many.cost(n))}
    if not medians:
        return ""
    lowest = medians[min(medians, key=lambda name: np.median(many.cost(name)))]
    winners = [ESTIMATORS[name].label for name, median in medians.items() if median == lowest]
    rank = "the lowest" if len(winners) < len(medians) else "a"
    return [
        ["The picks of ", tag("b", listed(winners)), f" have {rank} median test error"],
        f"{',' if len(winners) < len(medians) else ' of'} {lowest}. ",
        f"Knowing the truth would give {amount(np.median(many.test.min(axis=0)))}.",
    ]


def _table(context: Context, many: Study) -> pd.DataFrame:
    """One row a set and estimator."""
    names, sets = np.array([*context.family.names, NOT_DEFINED]), np.arange(many.test.shape[1])
    frames = []
    for name, picks in many.picks.items():
        frame = pd.DataFrame({"set": sets, "estimator": name, "pick": names[picks]})
        if context.shows_truth:
            frame["test"] = np.where(picks >= 0, many.test[picks, sets], np.nan)
        frames.append(frame)
    return pd.concat(frames)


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
)
