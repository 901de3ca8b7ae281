"""The page's fixed parts. A reply fills them in."""

import htpy as h
from dash import dcc, html
from dash.development.base_component import Component

from ..drawing.markup import Content, button, toggle
from ..drawing.panels import holder
from ..lessons import LESSONS, TOUR
from ..views import VIEWS
from .class_panel import class_dialog, class_strip, round_view
from .controls import slider_for
from .definitions import definitions
from .editor import editor, lesson_tools
from .examples import gallery
from .native import Native
from .sidebar import sidebar
from .toolbar import VIEW_CONTROLS

TITLE = "Bias–Variance Lab"
KEYS = (
    "When presenting: → next and ← previous (a lesson’s step, or else the set or fold), ↑ and ↓ "
    "the model, 1 to 8 a lesson’s choices, N new sample, H hide the truth, K pin, C controls, "
    "P or Esc to leave."
)


def layout(has_classes: bool = True) -> Component:
    return html.Div(
        [
            html.Header(Native(_header(has_classes))),
            html.Aside(Native(sidebar()), id="experiment"),
            Native(h.section(id="lesson", aria_label="Lesson", aria_live="polite")),
            html.Main(Native(_main())),
            Native(editor(), _dock(), class_strip(), _messages(), _dialogs()),
            dcc.Store(id="request"),
            dcc.Store(id="reply"),
        ],
        id="page",
    )


def _action(label: Content, **attributes: str) -> h.Element:
    return h.button(type="button", **attributes)[label]


def _header(has_classes: bool) -> Content:
    tabs = [
        button(view.tab, "view", name, role="tab", id=f"tab-{name}", aria_controls=f"view-{name}")
        for name, view in VIEWS.items()
    ]
    tools = [
        _action("Examples", data_open="examples"),
        _action("Lessons", data_open="lessons"),
        has_classes and _action("Class", data_open="class"),
        _action("Copy link", id="copy-link"),
        _action("Share", data_open="share", data_wants="share"),
        _action("Controls", id="show-controls", data_toggles="with-controls"),
        toggle("Present", "Stop presenting", "toggle", "present", title=KEYS),
    ]
    return [
        h.h1[TITLE],
        _action(h.span(id="view-name"), id="show-tabs", data_toggles="with-tabs"),
        h.div(role="tablist", aria_label="Views")[tabs],
        h.div(class_="tools")[tools],
        button("Start here", "open_lesson", TOUR, id="start", class_="primary"),
        _action("⋯", id="show-tools", data_toggles="with-tools", aria_label="More"),
    ]


def _main() -> Content:
    views = [
        h.div(
            id=f"view-{name}",
            class_="view optional",
            role="tabpanel",
            hidden=True,
            aria_labelledby=f"tab-{name}",
        )[view.layout]
        for name, view in VIEWS.items()
    ]
    return [
        h.div(id="above")[
            h.div(class_="lead")[h.h2(id="question")["Loading…"], holder("model")],
            h.div(id="toolbar")[[*VIEW_CONTROLS.values()]],
        ],
        views,
        round_view(),
        h.p(id="status", role="status"),
    ]


def _dock() -> Content:
    """On a phone, one slider at a time stays under the graphs."""
    labels = {"model": "", "n": "n ", "sigma2": "σ² "}
    choices = [
        h.label(data_for=name)[
            h.input(type="radio", name="dock", value=name, checked=name == "model"),
            label,
            h.span(data_shows=name),
        ]
        for name, label in labels.items()
    ]
    return h.div(id="dock", role="group", aria_label="One slider")[
        h.div(class_="buttons")[
            choices,
            button("↻", "new_sample", aria_label="New sample", data_for="new_sample"),
            _action("All settings", data_toggles="with-controls"),
        ],
        h.div(class_="docked")[
            holder("model"),
            slider_for("n", "Sample size n"),
            slider_for("sigma2", "Noise variance σ²"),
        ],
    ]


def _messages() -> Content:
    return [
        h.div(id="alert", role="alert"),
        h.div(id="connection", role="status"),
        h.div(id="progress"),
    ]


def _dialog(name: str, title: str, *content: Content) -> h.Element:
    close = h.form(method="dialog")[h.button["Close"]]
    heading = h.div(class_="dialog-title")[h.h2(id=f"{name}-title")[title], close]
    return h.dialog(id=name, aria_labelledby=f"{name}-title")[heading, content]


def _dialogs() -> Content:
    lessons = [
        h.li[button([h.b[lesson.title], h.span[lesson.summary]], "open_lesson", name)]
        for name, lesson in LESSONS.items()
        if name != TOUR
    ]
    keys = h.p(class_="hint")[KEYS]
    return [
        _dialog("definitions", "Definitions", definitions()),
        _dialog("examples", "Examples", gallery()),
        _dialog("lessons", "Lessons", lesson_tools(), h.ol(class_="cards")[lessons], keys),
        _dialog("class", "Live class", class_dialog()),
        _dialog("share", "Share and download", h.div(id="share-content")),
    ]
