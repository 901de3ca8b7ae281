"""Learning curves: the expected errors against n, and the best model at each n."""

from itertools import groupby

import numpy as np
import pandas as pd

from core.expectation.learning_curves import SIZES, LearningCurves, learning_curves
from core.tables import model_table

from ..drawing import axes, colours
from ..drawing.markup import button, chip, join, line_key, paragraphs
from ..drawing.panels import pair, panel, takeaways
from ..drawing.plot import Plot
from ..drawing.script import script
from ..drawing.words import amount, listed
from ..state.links import as_text
from .base import Context, Scene, View

MOST_COMPARED = 4
KEYS = {"thick": "test", "dashed": "in-sample", "dotted": "training"}


def draw(context: Context) -> Scene:
    if not context.shows_truth:
        hidden = "Learning curves are true expectations, so they are hidden with the truth."
        reveal = button("Reveal the truth", "hide", 0, class_="primary")
        idle = {"pin", "compare", "log", "n", "max_degree", "design", "learner", "x_min", "x_max"}
        return Scene(slots={"size-takeaways": paragraphs(hidden, reveal)}, idle=idle)
    # The models on offer must not depend on where the n slider happens to be.
    family = context.family.sized(max(SIZES[-1], context.settings.n), context.state.asked_degree)
    curves, last = learning_curves(context.problem._replace(family=family)), len(family) - 1
    stiff = max(len(family) // 4, int(np.isnan(curves.train[SIZES.index(10)]).argmin()))
    chosen = sorted({min(model, last) for model in context.options.compare or (stiff, last)})
    scene = Scene(table=lambda: _table(curves))
    scene.slots["compare-choices"] = join(
        chip(
            name,
            "compare",
            as_text(_toggled(chosen, m)),
            m in chosen,
            colours.of_model(m, len(curves.family)),
        )
        for m, name in enumerate(family.names)
    )
    cap = "n - 1" if family.highest_degree(2) == 1 else context.state.asked_degree
    scene.python = script(
        "from core import Settings, expected_errors",
        context.settings,
        f"for n in {curves.sizes.tolist()}:  # more precisely than the curves are drawn",
        f"    sized = settings.replace(n=n, max_degree=min({context.state.asked_degree}, {cap}))",
        '    print(f"n = {n}", expected_errors(sized).to_string(), sep="\\n")',
    )
    x_axis = axes.counts("Sample size n", int(curves.sizes[-1]), least=2)
    _draw_curves(context, scene, curves, chosen, x_axis)
    _draw_best(context, scene, curves, x_axis)
    return scene


def _toggled(chosen: list[int], model: int) -> tuple[int, ...]:
    others = [other for other in chosen if other != model]
    return tuple(others or chosen if model in chosen else [*others[1 - MOST_COMPARED :], model])


def _draw_curves(
    context: Context, scene: Scene, curves: LearningCurves, chosen: list[int], x_axis: axes.Axis
) -> None:
    names = curves.family.names
    plot = scene.plots["size-plot"] = Plot(
        x_axis,
        context.scale.errors(),
        f"Expected errors against n for {listed([names[model] for model in chosen])}.",
    )
    plot.gutter = max(map(len, names))
    context.draw_noise(plot)
    plot.upright(context.settings.n, colours.MUTED)
    for model in chosen:
        colour, test = colours.of_model(model, len(curves.family)), curves.test[:, model]
        plot.line(curves.sizes, curves.train[:, model], colour, dash="dot", width=2)
        plot.line(curves.sizes, curves.in_sample[:, model], colour, dash="dash", width=2)
        finite = np.where(np.isinf(test), np.nan, test)
        plot.series(curves.sizes, finite, colour, names[model], width=4, size=6, pin=True)
    scene.slots["size-plot-caption"] = join(
        line_key(KEYS),
        "True values; rough where they soar, and not drawn where infinite.",
    )


def _draw_best(context: Context, scene: Scene, curves: LearningCurves, x_axis: axes.Axis) -> None:
    family, n = curves.family, context.settings.n
    spells = []
    for model, group in groupby(zip(curves.sizes, curves.best, strict=True), lambda at: at[1]):
        spells.append(f"{family.names[model]} from n = {next(group)[0]}")
    if len(spells) > 4:
        spells[2:-1] = ["others in turn"]
    summary = f"Best model: {'; then '.join(spells)}."
    y_axis = axes.models(family)
    plot = scene.plots["best-plot"] = Plot(
        x_axis, y_axis._replace(title=y_axis.title.split(",")[0]), summary
    )
    plot.upright(n, colours.MUTED)
    heights = family.positions[curves.best]
    plot.line(curves.sizes, heights, colours.NOISE, shape="hv", pin=True)
    plot.dots(
        curves.sizes,
        heights,
        [colours.of_model(model, len(curves.family)) for model in curves.best],
        12,
    )
    scene.slots["best-plot-caption"] = join(
        f"The lowest true test error at each size tried. The upright line is n = {n}."
    )
    now, end = int(np.searchsorted(curves.sizes, n)), len(curves.sizes) - 1
    scene.slots["size-takeaways"] = paragraphs(
        summary,
        " ".join(
            f"At n = {curves.sizes[at]}, {family.names[curves.best[at]]} has test error "
            f"{amount(curves.test[at, curves.best[at]], 3)}."
            for at in dict.fromkeys([now, end])
        ),
    )


def _table(curves: LearningCurves) -> pd.DataFrame:
    rows = zip(curves.sizes, curves.train, curves.in_sample, curves.test, strict=True)
    return pd.concat(
        model_table(curves.family, n=n, train=train, in_sample=in_sample, test=test)
        for n, train, in_sample, test in rows
    )


VIEW = View(
    tab="Sample size",
    question="What does more data buy?",
    layout=[
        pair(
            panel("size-plot", "Learning curves", "tall"),
            panel("best-plot", "The best model at each n", "tall"),
            kind="wide needs-truth",
        ),
        takeaways("size"),
    ],
    draw=draw,
    toolbar=("compare", "log"),
    idle=("B", "seed"),
    fits_n_points=False,
)
