"""Small pieces of the page's fixed layout."""

from typing import Any

from dash import html
from dash.development.base_component import Component
from markupsafe import Markup

from .drawing.markup import tag


class Native(Component):
    """Fixed HTML that Dash has no component for: native inputs, and MathML.

    React never redraws what is inside, so dragging a slider costs it nothing.
    """

    _namespace = "lab"  # assets/js/native.js
    _type = "Native"

    def __init__(self, markup: Markup) -> None:
        self._prop_names = self.available_properties = ["markup"]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        super().__init__(markup=str(markup))


def attributes(**named: object) -> dict[str, Any]:
    """Dash's spelling of `aria_label` and `data_key`."""
    return {name.replace("_", "-"): value for name, value in named.items()}


def panel(plot_id: str, title: str, class_name: str = "") -> Component:
    """A graph with its title, downloads and caption. The caption's id is `<plot_id>-caption`."""
    downloads = [
        tag("button", kind.upper(), data_image=kind, aria_label=f"Download {kind.upper()}: {title}")
        for kind in ("png", "svg")
    ]
    return html.Figure(
        [
            Native(tag("div", tag("h3", title), tag("span", downloads), class_="panel-title")),
            html.Div(id=plot_id, className="plot", role="img", **attributes(aria_label=title)),
            html.Figcaption(id=f"{plot_id}-caption"),
        ],
        className=f"panel {class_name}",
    )


def table_panel(table_id: str, label: str, class_name: str = "") -> Component:
    return html.Div(
        html.Table(id=table_id),
        className=f"table-panel {class_name}",
        role="group",
        tabIndex=0,  # it may scroll
        **attributes(aria_label=label),
    )


def takeaways(view: str) -> Component:
    return html.Div(id=f"{view}-takeaways", className="takeaways")


def pair(*children: Component, class_name: str = "") -> Component:
    return html.Div(list(children), className=f"pair {class_name}")
