"""Bias–Variance Lab from Python: all of `core`, and the page's links and figures."""

from typing import TYPE_CHECKING, Any

from components.page.request import read_link
from components.page.standalone import figure_of, link_to
from core import (
    Plan,
    Settings,
    decompose,
    errors_of,
    estimate_errors,
    expected_at,
    expected_errors,
    learning_curve,
    simulate,
    study,
)

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

__all__ = [
    "Plan",
    "Settings",
    "decompose",
    "errors_of",
    "estimate_errors",
    "expected_at",
    "expected_errors",
    "figure",
    "from_link",
    "learning_curve",
    "link",
    "simulate",
    "study",
]


def from_link(url: str) -> Settings:
    """The experiment in a link."""
    return read_link(url).settings


def link(settings: Settings, address: str = "http://127.0.0.1:8050/", **options: Any) -> str:
    """A link to a lab at this address. The options are a link's own, such as `view="bias"`."""
    return link_to(settings, address, options)


def figure(source: Settings | str, name: str | None = None, **options: Any) -> "Figure":
    """One of the page's graphs, by default its view's first. The options are as for `link`."""
    return figure_of(source, name, options)
