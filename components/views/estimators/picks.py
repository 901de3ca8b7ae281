"""What each estimator picks over many training sets, and what that costs."""

import htpy as h
import numpy as np
import pandas as pd
from markupsafe import Markup

from core.estimators.catalogue import ESTIMATORS
from core.estimators.comparison import FEWEST_SETS, rank_by_cost
from core.estimators.selection import Study

from ...drawing import axes, colours
from ...drawing.estimates import short_label
from ...drawing.layers import Layer
from ...drawing.markup import Content, join, paragraphs, swatch, table
from ...drawing.words import NOT_DEFINED, best_named, counted, listed
from ..context import Context
from ..scene import Scene

PICKS = Layer("picks", "How often each is picked", is_usual=False, holds=("picks-plot",))


def draw_picks(context: Context, scene: Scene, many: Study, model: int) -> None:
    x, sets = context.family.positions, counted(many.test.shape[1], "training set")
    plot = context.plot(
        scene,
        "picks-plot",
        (axes.models(context.family), axes.Axis("Sets that pick it, %", 0, 100)),
        f"How often each estimator picks each model over {sets}. The table gives the favourites.",
    )
    plot.mark_focus(x, model)
    widths = 0.8 * axes.bar_room(x) / len(many.picks)
    for index, name in enumerate(many.picks):
        middles = x + (index - (len(many.picks) - 1) / 2) * widths
        colour = colours.of_estimator(name)
        plot.bars(middles, 0 * x, 100 * many.shares(name), 0.9 * widths, colour, short_label(name))
        plot.label([100 - index], colour, short_label(name))
    fewer = f" of the {context.settings.B:,}" * (many.test.shape[1] < context.settings.B)
    scene.slots["picks-plot-caption"] = join(
        f"Over the first {sets}{fewer}. In each group, the bars follow the order of the labels."
    )


def cost_table(context: Context, many: Study) -> Markup:
    def costs(average: float, median: float) -> list[str]:
        is_unbounded = np.isnan(average) and not np.isnan(median)
        return ["no estimate" if is_unbounded else context.error(average), context.error(median)]

    rows: list[tuple[Content, list[str]]] = []
    for name in many.picks:
        favourite, percent, average, median = many.outcome(name)
        label: Content = [swatch(colours.of_estimator(name)), ESTIMATORS[name].label]
        pick = f"{favourite} ({percent:.0f}%)" if favourite else NOT_DEFINED
        rows.append((label, [pick, *costs(average, median) * context.shows_truth]))
    columns, caption = ["Estimator", "picks most often"], "Picks"
    if context.shows_truth:
        columns += ["average", "median"]
        caption = f"The test {context.error_word} of the model that each one picks"
        least = costs(many.least_cost.mean(), float(np.median(many.least_cost)))
        rows.append(("Knowing the truth", ["each set’s best", *least]))
    caption += f", over {counted(many.test.shape[1], 'set')}"
    return table(caption, columns, rows)


def pick_takeaways(context: Context, many: Study) -> Markup:
    if not context.shows_truth:
        return paragraphs("These estimates need no truth. Choose a model by them, then reveal it.")
    best = best_named(context.family, context.verdict)
    return paragraphs(
        _cheapest(context, many), f"The model with the lowest true test error is {best}"
    )


def _cheapest(context: Context, many: Study) -> Content:
    if many.test.shape[1] < FEWEST_SETS:
        return f"It takes {FEWEST_SETS} training sets or more to compare the estimators."
    if (ranking := rank_by_cost(many)) is None:
        return ""
    leaders = h.b[listed([ESTIMATORS[name].label for name in ranking.leaders])]
    medians = sorted(float(np.median(many.cost(name))) for name in ranking.leaders)
    cost = " to ".join(dict.fromkeys(context.error(median) for median in (medians[0], medians[-1])))
    if len(medians) > 1:
        ahead = ", ahead of the rest" * bool(ranking.beaten)
        claim = f" are too close to call{ahead}. "
        claim += f"Their picks’ median test {context.error_word}s are {cost}."
    else:
        rank = "the lowest median test {}," if ranking.beaten else "a median test {} of"
        claim = f" makes picks with {rank.format(context.error_word)} {cost}."
    return [
        leaders,
        claim,
        f" Knowing the truth would give {context.error(float(np.median(many.least_cost)))}.",
    ]


def picks_to_download(context: Context, many: Study) -> pd.DataFrame:
    """One row a set and estimator."""
    names, sets = np.array([*context.family.names, NOT_DEFINED]), np.arange(many.test.shape[1])
    frames = []
    for name, picks in many.picks.items():
        frame = pd.DataFrame({"set": sets, "estimator": name, "pick": names[picks]})
        if context.shows_truth:
            frame["test"] = np.where(picks >= 0, many.test[picks, sets], np.nan)
        frames.append(frame)
    return pd.concat(frames)
