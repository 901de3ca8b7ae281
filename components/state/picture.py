"""How a picture is directed: its layers, its zoom, and which graph fills the screen."""

import re
from collections.abc import Iterable

from core.refusals import SettingError, shorten

from ..drawing.axes import Axis
from ..drawing.layers import Layer
from .actions import Action, numbers
from .options import Options
from .state import State, Values

ZOOM = "zoom:"  # begins the name of an axis's box, as in zoom:fit-plot:y
OF_THE_DATA = ("fit-plot", "spread-plot", "hands-plot", "rivals-plot", "fold-plot", "data-plot")
BETWEEN_ENDS = re.compile(r"\s*(?:to|\.\.+|[,;–]|\s)\s*")


def is_on(layer: Layer, options: Options) -> bool:
    return layer.name not in options.off and (layer.name in options.on or _is_due(layer, options))


def _is_due(layer: Layer, options: Options) -> bool:
    """Whether it is on in a link that does not name it."""
    return layer.is_usual or any(
        name in options.controls or getattr(options, name, None) is not None
        for name in layer.controls
    )


def switch_layers(layers: Iterable[Layer], state: State, text: str) -> Values:
    """A list of names, each with + for on, - for off, or neither for the other way round."""
    options, wishes = state.options, {word.lstrip("+-"): word[:1] for word in text.split(",")}
    on, off = (
        [name for name in names if name not in wishes] for names in (options.on, options.off)
    )
    for layer in (layer for layer in layers if layer.name in wishes):
        is_wanted = {"+": True, "-": False}.get(wishes[layer.name], not is_on(layer, options))
        if is_wanted != _is_due(layer, options):
            (on if is_wanted else off).append(layer.name)
    return {"on": tuple(on), "off": tuple(off)}


def zoom_axis(key: str, state: State, text: str) -> Values:
    """To ends such as "20 to 40". With none, the axis fits itself again."""
    graph, _, axis = key.removeprefix(ZOOM).partition(":")
    others = tuple(zoom for zoom in state.options.zoom if zoom[:2] != (graph, axis))
    if not text.strip():
        return {"zoom": others}
    try:
        low, high = sorted(numbers(BETWEEN_ENDS.sub(",", text.strip()), 2))
        return {"zoom": Options().replace(zoom=(*others, (graph, axis, low, high))).zoom}
    except SettingError:
        message = f"An axis needs two different ends, as in 20 to 40; got {shorten(text)}."
        raise SettingError(message, key) from None


def zoomed(axis: Axis, graph: str, letter: str, options: Options) -> Axis:
    zooms = (zoom[2:] for zoom in options.zoom if zoom[:2] == (graph, letter))
    return axis.zoomed(*ends) if (ends := next(zooms, None)) else axis


def unzoomed(before: State, after: State) -> State:
    """Without the zooms whose ends have lost their meaning."""
    old, new = before.settings, after.settings

    def is_stale(graph: str, axis: str) -> bool:
        if graph in OF_THE_DATA:
            return old.span != new.span
        return (
            old.learner != new.learner if axis == "x" else before.options.root != after.options.root
        )

    kept = tuple(zoom for zoom in after.options.zoom if not is_stale(*zoom[:2]))
    return after._replace(options=after.options.model_copy(update={"zoom": kept}))


def _unzoom(state: State, graph: str) -> Values:
    return {"zoom": tuple(zoom for zoom in state.options.zoom if zoom[0] != graph)}


ACTIONS: dict[str, Action] = {
    "unzoom": _unzoom,
    "fill": lambda state, graph: {"fill": None if graph == state.options.fill else graph},
    "view": lambda state, name: {"view": name, "fill": None},
}
