"""The first screen: one training set's fits, and every model's errors."""

from ...drawing.markup import tag
from ...drawing.panels import pair, panel, table_panel, takeaways
from ..context import Context
from ..scene import Scene
from ..view import View
from .coefficients import draw_coefficients
from .conclusions import error_takeaways
from .error_plot import draw_errors, open_nearest_set
from .fit_plot import draw_training_set
from .running_average import draw_running_average
from .table import error_table, table_to_download


def draw(context: Context) -> Scene:
    scene = Scene(table=lambda: table_to_download(context))
    focus = context.chosen_model
    scene.offer_models(context.family.names, focus, or_all=True)
    draw_training_set(context, scene, focus)
    draw_errors(context, scene)
    scene.slots["error-table"] = error_table(context, focus)
    scene.slots["errors-takeaways"] = error_takeaways(context)
    draw_coefficients(context, scene, focus)
    if context.scale.has_peak:
        scene.idle.add("log")
    if context.shows_truth:
        draw_running_average(context, scene)
    return scene


VIEW = View(
    tab="Errors",
    question="How flexible should the model be?",
    layout=[
        pair(
            panel("fit-plot", "One training set and its fits"),
            panel("error-plot", "Errors, from stiff to flexible"),
        ),
        tag(
            "div",
            pair(
                table_panel("terms-table", "Coefficients by model"),
                panel("path-plot", "The coefficients’ paths", "medium"),
            ),
            id="terms-panel",
            class_="optional",
        ),
        pair(table_panel("error-table", "Errors by model"), takeaways("errors"), kind="tabled"),
        pair(
            panel("average-plot", "Does the average reach the truth?", "short"),
            takeaways("average"),
            kind="wide needs-truth",
        ),
    ],
    draw=draw,
    toolbar=("model", "set", "log", "terms", "basis"),
    actions={"open_line": open_nearest_set},
)
