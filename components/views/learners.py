"""Learners side by side: test error against df, and each one's best fit to the same set."""

import htpy as h
import numpy as np
import pandas as pd
from markupsafe import Markup

from core.experiment.contest import Entrant, leaders, shares_won
from core.experiment.fitted import Fitted
from core.experiment.verdict import CLEAR
from core.learners import LEARNERS
from core.refusals import SettingError
from core.sampling.weighted import Mean

from ..drawing import axes, colours, layers
from ..drawing.estimates import SYMBOLS
from ..drawing.fits import CURVE, draw_points
from ..drawing.markup import Content, chip, join, margined, paragraphs, star, swatch, table
from ..drawing.panels import pair, panel, table_panel, takeaways
from ..drawing.words import counted, degrees_of_freedom, listed, true_value
from ..state.options import MOST_LEARNERS
from ..state.state import State, Values
from . import scripts
from .context import Context
from .scene import Scene
from .truth import draw_noise, draw_truth, hidden_scene
from .view import View

LAYERS = (layers.TRUE_F, layers.POINTS, layers.NOISE)


def draw(context: Context) -> Scene:
    if not context.shows_truth:
        return hidden_scene(context, "Learners are compared by their true errors", "learners")
    chosen = list(dict.fromkeys(context.options.learners))
    entrants = [*filter(None, (_entrant(context, name) for name in chosen))]
    scene = Scene(table=lambda: _to_download(entrants))
    if entrants:
        scene.python = lambda: scripts.of_learners(context, [each.settings for each in entrants])
    scene.slots["learners-choices"] = join(
        chip(kind.title, "toggle_learner", name, name in chosen, _colour(context, name))
        for name, kind in LEARNERS.items()
    )
    if not any("max_degree" in each.family.settings for each in entrants):
        scene.idle.add("max_degree")
    _draw_fits(context, scene, entrants)
    _draw_errors(context, scene, entrants)
    scene.slots["learners-table"] = _table(context, entrants) if entrants else join()
    scene.slots["learners-takeaways"] = (
        paragraphs(_winner(context, entrants), _averaging(entrants)) if entrants else join()
    )
    return scene


def _entrant(context: Context, name: str) -> Entrant | None:
    further = context.settings.include if name == context.settings.learner else ()
    try:
        state = State.of(context.state.values | {"learner": name, "include": further})
    except SettingError as error:
        context.notices.append(str(error))
        return None
    return Entrant.of(state.settings, context.budget)


def _colour(context: Context, name: str) -> str:
    chosen = context.options.learners
    return colours.of_rival(chosen.index(name)) if name in chosen else ""


def _draw_fits(context: Context, scene: Scene, entrants: list[Entrant]) -> None:
    index = context.options.set
    summary = f"Each learner’s best model, fitted to training set {index:,}."
    plot = context.plot(scene, "rivals-plot", context.data_axes, summary)
    draw_truth(context, plot)
    for each in entrants:
        curve = Fitted.one_set(each.settings, index).curves(CURVE)[each.best, :, 0]
        name = each.settings.learner
        plot.line(
            context.settings.span.to_x(CURVE),
            curve,
            _colour(context, name),
            name,
            pin=True,
            width=3,
        )
    if context.shows(layers.POINTS):
        draw_points(plot, *Fitted.one_set(context.settings, index).points())
    scene.slots["rivals-plot-caption"] = "All are fitted to the same points."


def _draw_errors(context: Context, scene: Scene, entrants: list[Entrant]) -> None:
    placed = [each for each in entrants if np.isfinite(each.true.df).all()]
    most = max((each.true.df.max() for each in placed), default=1)
    frame = (
        axes.counts("Degrees of freedom", int(axes.round_up(most))),
        context.scale.errors(title="True test error"),
    )
    summary = "Each learner’s true test error against its df. The table gives its best model."
    plot = context.plot(scene, "df-plot", frame, summary)
    plot.is_approximate = True
    draw_noise(context, plot)
    for place, each in enumerate(placed):
        name, df = each.settings.learner, each.true.df
        colour, test = (
            _colour(context, name),
            np.where(np.isinf(each.true.test), np.nan, each.true.test),
        )
        plot.series(df, test, colour, name, symbol=SYMBOLS[place], size=7, pin=True)
        plot.rings([df[each.best]], [test[each.best]], colour)
    unplaced = [each.family.title for each in entrants if not np.isfinite(each.true.df).all()]
    scene.slots["df-plot-caption"] = join(
        "Rings mark each learner’s best. Infinite errors are not drawn.",
        f" It takes more noise to find a df for {listed(unplaced).lower()}." if unplaced else "",
    )


def _table(context: Context, entrants: list[Entrant]) -> Markup:
    shares, sets = shares_won(entrants, context.budget)
    ahead = leaders(entrants)

    def cells(each: Entrant, share: float) -> list[Content]:
        df = degrees_of_freedom(Mean(each.true.df, np.square(each.true.df_se)), each.best)
        parts = [true_value(each.true, name, each.best) for name in ("bias2", "variance")]
        parts.append(context.true_error("test", each.best, each.true))
        model = [
            each.family.names[each.best],
            h.small[" or near"] if each.verdict.close else "",
        ]
        return [model, *map(margined, (df, *parts)), f"{share:.0%}"]

    return table(
        f"True values, and who errs least on the same {counted(sets, 'training set')}",
        [
            "Learner",
            "best model",
            "df",
            "bias²",
            "variance",
            "√" * context.options.root + "test",
            "sets won",
        ],
        (
            (
                [
                    swatch(_colour(context, each.settings.learner)),
                    each.family.title,
                    star() if ahead == [place] else "",
                ],
                cells(each, shares[place]),
            )
            for place, each in enumerate(entrants)
        ),
    )


def _winner(context: Context, entrants: list[Entrant]) -> Content:
    ahead = [entrants[place] for place in leaders(entrants)]
    if not ahead:
        return "With so few points, every model’s expected test error is infinite."
    errors = listed([context.true_error("test", each.best, each.true) for each in ahead])
    titles = listed([each.family.title for each in ahead])
    if len(ahead) > 1 and not any(each.true.test[each.best] for each in ahead):
        return [h.b[f"Just as good: {titles}."], " They make no error at all."]
    if len(ahead) > 1:
        return [
            h.b[f"Too close to call: {titles}."],
            f" Their true test {context.error_word}s are {errors}.",
        ]
    label = "Best here" if len(entrants) > 1 else "Only"
    return [h.b[f"{label}: {titles}."], f" Its true test {context.error_word} is {errors}."]


def _averaging(entrants: list[Entrant]) -> Content:
    """What averaging does to a model that is large enough to have little bias."""
    by_kind = {type(each.family): each for each in entrants}
    many = next((each for each in entrants if each.family.averages in by_kind), None)
    if many is None or many.family.averages is None:
        return ""
    one = by_kind[many.family.averages]
    value = max({*one.family.values} & {*many.family.values})
    both = [(each.true, each.family.values.index(value)) for each in (one, many)]
    bias2, variance = ([true_value(t, n, m) for t, m in both] for n in ("bias2", "variance"))
    (tree, at), (bag, place) = both
    doubt = CLEAR * sum(true.bias2_se[m] + true.variance_se[m] for true, m in both)
    removed, moved = tree.variance[at] - bag.variance[place], abs(tree.bias2[at] - bag.bias2[place])
    return [
        h.b["Bagging removes variance, not bias. "] if removed > 4 * moved + doubt else "",
        f"At {many.family.parameter.name(value)}, one tree has variance {variance[0]} and bias² "
        f"{bias2[0]}. Bagged, they are {variance[1]} and {bias2[1]}.",
    ]


def _to_download(entrants: list[Entrant]) -> pd.DataFrame:
    frames = {each.settings.learner: each.true.table(each.family).iloc[:, 1:] for each in entrants}
    return pd.concat(frames, names=["learner"]).reset_index(level=0)


def toggle_learner(state: State, name: str) -> Values:
    others = tuple(other for other in state.options.learners if other != name)
    is_on = name in state.options.learners
    return {"learners": others or (name,) if is_on else (*others[1 - MOST_LEARNERS :], name)}


VIEW = View(
    tab="Learners",
    question="Which kind of model suits this truth?",
    layout=[
        pair(
            panel("rivals-plot", "Each one’s best fit", layers=LAYERS[:2], holds=["set"]),
            panel("df-plot", "Test error against df", layers=LAYERS[2:], shows_errors=True),
            kind="stage needs-truth",
        ),
        pair(
            table_panel("learners-table", "Learners at their best", "needs-truth"),
            takeaways("learners"),
            kind="tabled notes",
        ),
    ],
    layers=LAYERS,
    draw=draw,
    toolbar=("learners", "set", "log"),
    idle=("learner", "include", "B"),
    actions={"toggle_learner": toggle_learner},
    simulates=lambda options: False,
    uses_many_learners=True,
)
