"""The first screen: one training set's fits, and every model's errors."""

import numpy as np

from core.settings.problem import Problem

from ...drawing import layers
from ...drawing.panels import pair, panel, section, table_panel, takeaways
from ...drawing.words import titles
from .. import scripts
from ..context import Context
from ..scene import Scene
from ..view import View
from . import error_plot, fit_plot
from .coefficients import COEFFICIENTS, draw_coefficients
from .conclusions import error_takeaways, full_verdict
from .running_average import AVERAGE, draw_running_average
from .table import MORE, full_table, short_table, table_to_download

SECTIONS = (MORE, COEFFICIENTS, AVERAGE)


def draw(context: Context) -> Scene:
    scene = Scene(table=lambda: table_to_download(context))
    focus = context.model(_most_flexible(context.problem))
    scene.offer_models(titles(context.family), focus)
    fit_plot.draw_training_set(context, scene, focus)
    error_plot.draw_errors(context, scene, focus)
    scene.slots["error-table"] = short_table(context, focus)
    scene.slots["errors-takeaways"] = error_takeaways(context, focus)
    draw_coefficients(context, scene, focus)
    if context.shows(MORE):
        scene.slots["full-table"] = full_table(context, focus)
        scene.slots["verdict-takeaways"] = full_verdict(context)
    if context.shows(AVERAGE):
        draw_running_average(context, scene, focus)
    scene.python = lambda: scripts.of_errors(context, focus, scene.values.get("basis"))
    return scene


def _most_flexible(problem: Problem) -> int:
    """Of the models that are not so wild as to fill the picture."""
    family, n = problem.family, problem.n
    is_tame = [2 * family.tail_degree(value, n) + 1 < n for value in family.values]
    return int(np.flatnonzero(is_tame).max(initial=0))


VIEW = View(
    tab="Errors",
    question="How flexible should the model be?",
    layout=[
        pair(
            panel(
                "fit-plot",
                "One training set",
                layers=fit_plot.LAYERS,
                in_row=3,
                only={"Only the points": [layers.POINTS]},
                holds=["set"],
            ),
            panel(
                "error-plot",
                "Many training sets",
                layers=error_plot.LAYERS,
                only={"Only this set": [layers.TRAINING, layers.TEST, error_plot.THIS_SET]},
                shows_errors=True,
            ),
            kind="stage",
        ),
        pair(
            table_panel("error-table", "Errors by model", "across"),
            takeaways("errors", *SECTIONS),
            kind="tabled notes",
        ),
        section(
            MORE,
            pair(
                table_panel("full-table", "All the numbers"),
                takeaways("verdict", is_main=False),
                kind="one",
            ),
        ),
        section(
            COEFFICIENTS,
            pair(
                table_panel("terms-table", "Coefficients by model"),
                panel("path-plot", "Paths", holds=["basis"]),
                kind="tabled",
            ),
        ),
        section(
            AVERAGE,
            pair(
                panel("average-plot", "Does the average reach the truth?", shows_errors=True),
                takeaways("average", is_main=False),
                kind="tabled",
            ),
        ),
    ],
    draw=draw,
    toolbar=("model", "set", "basis", "log"),
    layers=(*fit_plot.LAYERS, *error_plot.LAYERS, *SECTIONS),
    actions={"open_line": error_plot.open_nearest_set},
    default_model=_most_flexible,
    holds_default=False,
)
