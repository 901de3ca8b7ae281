"""Learning curves: the expected errors against n, and the best model at each n."""

from collections.abc import Sequence

import htpy as h
import numpy as np
import pandas as pd

from core.arrays import Floats
from core.experiment.leaders import SIZES, Handover, Race, Standing
from core.learners import Learner

from ..drawing import axes, colours, layers
from ..drawing.markup import chip, join, line_key, paragraphs
from ..drawing.panels import pair, panel, takeaways
from ..drawing.plot import Plot
from ..drawing.words import listed, models_named
from ..state.links import as_text
from ..state.state import State
from . import scripts
from .context import Context
from .scene import Scene
from .truth import draw_noise, hidden_scene
from .view import View

MOST_COMPARED = 4
STYLES = {layers.TEST: "thick", layers.IN_SAMPLE: "dashed", layers.TRAINING: "dotted"}
LAYERS = (*(layer._replace(colour=colours.MUTED) for layer in STYLES), layers.NOISE)


def menu_size(state: State) -> int:
    """The n whose models can be compared. It holds still while the n slider moves."""
    return max(SIZES[-1], state.settings.n)


def draw(context: Context) -> Scene:
    if not context.shows_truth:
        return hidden_scene(context, "Learning curves are true expectations", "compare")
    state, n = context.state, context.settings.n
    menu = state.offered(menu_size(state)).within(menu_size(state))
    simple = max(len(menu) // 4, menu.values.index(menu.within(10).values[0]))
    tame = [m for m, v in enumerate(menu.values) if 8 * menu.tail_degree(v, SIZES[-1]) < SIZES[-1]]
    last = max(tame, default=len(menu))
    chosen = sorted({min(m, len(menu) - 1) for m in context.options.compare or (simple, last)})

    followed = [menu.values[model] for model in chosen]
    race = Race(context.settings, state.asked_degree, followed, context.budget)
    usual = [race.standing(size) for size in SIZES]
    decided = [standing for standing in usual if not standing.verdict.is_void]
    handovers = race.handovers(decided)
    summary = _story(decided, handovers)
    now = race.standing(n)
    standings = _by_size([*usual, now])
    tried = _by_size([*standings, *(handover.standing for handover in handovers or ())])
    tried = [standing for standing in tried if not standing.verdict.is_void]

    scene = Scene(table=lambda: _table(standings))
    sizes = [standing.n for standing in _by_size([*standings, *tried])]
    scene.python = lambda: scripts.of_size(context, sizes, followed)
    scene.slots["compare-choices"] = join(
        chip(name, "compare", as_text(_toggled(chosen, m)), m in chosen, _colour(chosen, m))
        for m, name in enumerate(menu.names)
    )
    x_axis = axes.counts("Sample size n", standings[-1].n, least=2)
    named = f"Expected errors against n for {listed([menu.names[model] for model in chosen])}."
    curves = context.plot(scene, "size-plot", (x_axis, context.scale.errors()), named)
    _draw_curves(context, curves, standings, menu, chosen)
    keys = {style: layer.label for layer, style in STYLES.items() if context.shows(layer)}
    scene.slots["size-plot-caption"] = [line_key(keys), "True values, where finite."]
    y_axis = axes.models(menu)
    y_axis = y_axis._replace(title=y_axis.title.split(",")[0])
    _draw_best(context.plot(scene, "best-plot", (x_axis, y_axis), summary), tried, n)
    hollow = " Hollow: too close to call." * any(each.verdict.close for each in tried)
    scene.slots["best-plot-caption"] = join(
        f"The lowest true test error at each size tried.{hollow}"
    )
    ends = [now] if now.n == standings[-1].n else [now, standings[-1]]
    sentences = summary, " ".join(_result(context, end) for end in ends)
    unbroken = (sentence.replace(" = ", "\xa0=\xa0") for sentence in sentences)
    scene.slots["size-takeaways"] = paragraphs(*unbroken)
    return scene


def _by_size(standings: list[Standing]) -> list[Standing]:
    return sorted({each.n: each for each in standings}.values(), key=lambda each: each.n)


def _toggled(chosen: list[int], model: int) -> tuple[int, ...]:
    others = [other for other in chosen if other != model]
    return tuple(others or chosen if model in chosen else [*others[1 - MOST_COMPARED :], model])


def _colour(chosen: list[int], model: int) -> str:
    return colours.of_rival(chosen.index(model)) if model in chosen else ""


def _along_n(standings: Sequence[Standing], value: float, error: str) -> Floats:
    """NaN where the model cannot be fitted, or the error is infinite."""
    found = (dict(zip(s.family.values, getattr(s.true, error), strict=True)) for s in standings)
    errors = np.array([by_value.get(value, np.nan) for by_value in found])
    return np.where(np.isinf(errors), np.nan, errors)


def _draw_curves(
    context: Context, plot: Plot, standings: list[Standing], menu: Learner, chosen: list[int]
) -> None:
    plot.gutter, plot.is_approximate = max(map(len, menu.names)), True
    draw_noise(context, plot)
    plot.upright(context.settings.n, colours.MUTED)
    sizes = [standing.n for standing in standings]
    for model in chosen:
        colour, value, name = _colour(chosen, model), menu.values[model], menu.names[model]
        others = (layers.TRAINING, "train", "dot"), (layers.IN_SAMPLE, "in_sample", "dash")
        for layer, error, dash in others:
            if context.shows(layer):
                errors = _along_n(standings, value, error)
                plot.line(sizes, errors, colour, dash=dash, width=2, name=f"{name}: {layer.label}")
        if context.shows(layers.TEST):
            test = _along_n(standings, value, "test")
            plot.series(sizes, test, colour, name, width=3.5, size=7, pin=True)
        else:
            plot.label(_along_n(standings, value, "train"), colour, name)


def _draw_best(plot: Plot, standings: list[Standing], n: int) -> None:
    sizes = [standing.n for standing in standings]
    heights = [standing.family.positions[standing.verdict.best] for standing in standings]
    plot.upright(n, colours.MUTED)
    plot.note(n, plot.y.low, f" n = {n} ", colours.MUTED, "top left" if n > 60 else "top right")
    plot.line(sizes, heights, colours.NOISE, shape="hv", name="best", pin=True)
    fills = [colours.PAPER if each.verdict.close else colours.TRUTH for each in standings]
    plot.dots(sizes, heights, fills, 10, line={"color": colours.TRUTH, "width": 2})


def _leaders(standing: Standing) -> str:
    return models_named(standing.family, standing.verdict.contenders, "or")


def _story(standings: list[Standing], handovers: list[Handover] | None) -> str:
    first, last = standings[0], standings[-1]
    if handovers is None:
        return (
            f"Best model: {_leaders(first)} at n = {first.n}; then others in turn; "
            f"{_leaders(last)} at n = {last.n}."
        )
    spells = [f"{_leaders(first)} from n = {first.n}"]
    for standing, earliest, latest, is_located in handovers:
        when = f"somewhere between n = {earliest} and {latest}"
        if is_located:
            when = f"{'about ' * (earliest + 1 < latest)}n = {standing.n}"
        spells.append(f"{standing.family.names[standing.verdict.best]} from {when}")
    rivals = " At some sizes another is too close to call." * any(
        s.verdict.close for s in standings
    )
    return f"Best model: {'; then '.join(spells)}.{rivals}"


def _result(context: Context, standing: Standing) -> str:
    n, family, true, verdict = standing
    if verdict.is_void:
        return f"At n = {n}, every model’s expected test error is infinite."
    error = context.true_error("test", verdict.best, true)
    if verdict.close:
        tied = models_named(family, verdict.contenders)
        return f"At n = {n}, {tied} are too close to call, with test {context.error_word} {error}."
    return (
        f"At n = {n}, {family.names[verdict.best]} is best, with test {context.error_word} {error}."
    )


def _table(standings: list[Standing]) -> pd.DataFrame:
    return pd.concat(standing.true.table(standing.family, standing.n) for standing in standings)


VIEW = View(
    tab="Sample size",
    question="What does more data buy?",
    layout=[
        pair(
            panel("size-plot", "Learning curves", layers=LAYERS, in_row=3, shows_errors=True),
            panel("best-plot", "The best model at each n"),
            kind="stage needs-truth",
        ),
        h.div(class_="notes centred")[takeaways("size")],
    ],
    layers=LAYERS,
    draw=draw,
    toolbar=("compare", "log"),
    idle=("B", "seed"),
    fits_n_points=False,
    simulates=lambda options: False,
)
