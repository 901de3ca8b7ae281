"""The empty frames that a view lays out once, and fills with each reply."""

from collections.abc import Mapping, Sequence

import htpy as h

from .layers import NOTES, Layer
from .markup import Content, button

EXPAND = "M9.5 2.5h4v4M13.5 2.5 9 7M6.5 13.5h-4v-4M2.5 13.5 7 9"
DOTS = "M3 8h.01M8 8h.01M13 8h.01"


def panel(
    plot_id: str,
    title: str,
    kind: str = "",
    *,
    layers: Sequence[Layer] = (),
    in_row: int = 4,
    only: Mapping[str, Sequence[Layer]] | None = None,
    holds: Sequence[str] = (),
    shows_errors: bool = False,
) -> h.Element:
    """A graph with its title, layers, menu and caption. The caption's id is `<plot_id>-caption`.

    The first `in_row` layers stand above it, and all are in its menu. `only` names sets of layers
    to show alone. `holds` are controls that sit beside the title.
    """
    alone = [
        button(label, "layers", ",".join("-+"[each in kept] + each.name for each in layers))
        for label, kept in (only or {}).items()
    ]
    tools = h.div(class_="graph-tools")[
        button("Unzoom", "unzoom", plot_id, id=f"{plot_id}-unzoom", class_="quiet optional"),
        h.div(class_="layers")[[layer.switch() for layer in layers[:in_row]]],
        button(
            icon(EXPAND),
            "fill",
            plot_id,
            class_="icon fill",
            title="Fill the screen",
            aria_label=f"Fill the screen: {title}",
        ),
        menu(
            icon(DOTS),
            f"Options: {title}",
            h.div(class_="list")[[layer.switch() for layer in (*layers, NOTES)]],
            h.div(class_="buttons")[alone] if alone else None,
            _axis_tools(plot_id, shows_errors),
            _downloads(title),
        ),
    ]
    return h.figure(class_=f"card panel {kind}", data_plot=plot_id)[
        h.div(class_="panel-title")[
            h.h3(id=f"{plot_id}-title")[title], [holder(name) for name in holds], tools
        ],
        h.div(id=plot_id, class_="plot", role="img", aria_label=title),
        h.figcaption(id=f"{plot_id}-caption"),
    ]


def _axis_tools(plot_id: str, shows_errors: bool) -> Content:
    """Against flexibility x has no units to type, but that axis can still be dragged along."""
    boxes = [
        h.label[f"{axis} axis", h.input(type="text", name=f"zoom:{plot_id}:{axis}")]
        for axis in ("y" if shows_errors else "yx")
    ]
    scales = [
        h.label[h.input(type="checkbox", name=name), label]
        for name, label in (("log", "Log scale"), ("root", "Errors as roots"))
    ]
    hint = h.p(class_="hint for-mouse")["Or drag along an axis to zoom."]
    return h.div(class_="list")[scales if shows_errors else None, boxes, hint]


def _downloads(title: str) -> Content:
    return h.div(class_="buttons")[
        [
            h.button(
                type="button", data_image=form, aria_label=f"Download {form.upper()}: {title}"
            )[f"Download {form.upper()}"]
            for form in ("png", "svg")
        ]
    ]


def icon(path: str) -> h.Element:
    return h.svg(viewBox="0 0 16 16", aria_hidden="true")[h.Element("path")(d=path)]


def menu(label: Content, name: str, *content: Content, kind: str = "icon") -> h.Element:
    return h.details(class_="menu")[
        h.summary(class_=kind, aria_label=name)[label], h.div(class_="sheet")[content]
    ]


def holder(control: str) -> h.Element:
    """A place that a control moves to while it is in sight."""
    return h.div(data_holds=control)


def table_panel(table_id: str, label: str, kind: str = "") -> h.Element:
    scrolls = {"role": "group", "tabindex": "0", "aria-label": label}  # so that a keyboard can
    return h.div(scrolls, class_=f"card table-panel {kind}")[h.table(id=table_id)]


def takeaways(name: str, *sections: Layer, is_main: bool = True) -> h.Element:
    """A view's sentences, and under them the switches of its further sections."""
    return h.div(class_="words")[
        h.div(id=f"{name}-takeaways", class_="takeaways"),
        h.div(class_="openers")[
            [section.switch() for section in sections],
            h.button(type="button", data_open="definitions", class_="quiet")["Definitions"]
            if is_main
            else None,
        ],
    ]


def pair(*children: Content, kind: str = "") -> h.Element:
    return h.div(class_=f"pair {kind}")[children]


def section(layer: Layer, *children: Content) -> h.Element:
    return h.div(id=layer.section_id, class_="notes optional")[children]
