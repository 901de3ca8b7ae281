"""The page's links and graphs, for a program that has no browser."""

import base64
import re
from typing import TYPE_CHECKING

import numpy as np

from core import Settings
from core.budget import Budget
from core.refusals import shorten

from ..state import links
from ..state.state import State, Values
from ..views import VIEWS
from ..views.context import Context
from .choices import keep_choices
from .figures import exported
from .ghost import add_ghost
from .request import changed_strictly, read_link

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

RENAMED = {"fit-plot": "fits", "error-plot": "errors"}
GRAPHS = {
    RENAMED.get(plot, plot.removesuffix("-plot")): (view, plot)
    for view in VIEWS
    for plot in VIEWS[view].graphs
}


def _state(source: Settings | str, options: Values) -> State:
    state = read_link(source) if isinstance(source, str) else State.of(source.changed())
    return changed_strictly(state, options, keep_choices)


def link_to(settings: Settings, address: str, options: Values) -> str:
    return re.split("[?#]", address)[0] + links.placed(_state(settings, options).link)


def figure_of(source: Settings | str, name: str | None, options: Values) -> "Figure":
    from plotly.graph_objects import Figure  # slow to import

    state = _state(source, options)
    name = name or next(graph for graph in GRAPHS if GRAPHS[graph][0] == state.options.view)
    if name not in GRAPHS:
        raise ValueError(f"name must be one of {', '.join(GRAPHS)}; got {shorten(name)}.")
    tab, plot = GRAPHS[name]
    state, view = changed_strictly(state, {"view": tab}, keep_choices), VIEWS[tab]
    sections = [layer.name for layer in view.layers if plot in layer.holds]
    off = tuple(layer for layer in state.options.off if layer not in sections)
    state = changed_strictly(state, {"on": (*state.options.on, *sections), "off": off})
    context = Context.of(state, Budget())
    scene = view.draw(context)
    add_ghost(view, context, scene)
    if plot not in scene.plots:
        why = "this learner has none, or the truth is hidden"
        why = "a link holds no data, unless it has example=1" if view.uses_upload else why
        raise ValueError(f"There is no {name} graph: {why}.")
    figure = exported(context, scene, plot)
    for trace in figure["data"]:
        for axis in "xy":
            trace[axis] = np.frombuffer(
                base64.b64decode(trace[axis]["bdata"]), trace[axis]["dtype"]
            )
    return Figure(figure["data"], figure["layout"] | {"template": "none"})
