"""Bias and variance: many fits of one model, and the trade-off between the two."""

import htpy as h

from core.settings.problem import Problem

from ...drawing.panels import holder, pair, panel, section, takeaways
from ...drawing.words import titles
from .. import scripts
from ..context import Context
from ..scene import Scene
from ..view import View
from . import spread, tradeoff
from .along import ALONG_X, draw_along_x, move_x0, offer_x0


def draw(context: Context) -> Scene:
    scene, model = Scene(), context.model(_fairly_simple(context.problem))
    scene.offer_models(titles(context.family), model)
    x0 = offer_x0(context, scene)
    spread.draw_spread(context, scene, model, x0)
    if not context.shows_truth:
        scene.idle.add("log")
        return scene
    scene.table = lambda: context.expected.table(context.family)
    scene.python = lambda: scripts.of_bias(context, x0)
    tradeoff.draw_tradeoff(context, scene, model)
    if context.shows(ALONG_X):
        draw_along_x(context, scene, model, x0)
    return scene


def _fairly_simple(problem: Problem) -> int:
    return len(problem.family) // 4


VIEW = View(
    tab="Bias and variance",
    question="Does it miss on average, or scatter?",
    layout=[
        pair(
            panel("spread-plot", "Many fits", layers=spread.LAYERS),
            panel(
                "tradeoff-plot",
                "The trade-off",
                "needs-truth",
                layers=tradeoff.LAYERS,
                shows_errors=True,
            ),
            kind="stage",
        ),
        h.div(class_="beneath")[holder("fits"), holder("x0")],
        h.div(class_="notes centred")[
            h.p(id="sum", class_="needs-truth"), takeaways("bias", ALONG_X)
        ],
        section(
            ALONG_X,
            pair(panel("along-plot", "Bias² and variance along x", shows_errors=True), kind="one"),
        ),
    ],
    draw=draw,
    toolbar=("model", "fits", "x0", "log"),
    layers=(*spread.LAYERS, *tradeoff.LAYERS, ALONG_X),
    idle=("B",),
    simulates=lambda options: False,
    default_model=_fairly_simple,
    actions={"move_x0": move_x0},
)
