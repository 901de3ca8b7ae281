"""The page's fixed parts. A reply fills them in."""

from dash import dcc, html
from dash.development.base_component import Component
from markupsafe import Markup

from ..drawing.markup import Content, button, join, tag, toggle
from ..lessons import LESSONS
from ..views import VIEWS
from .definitions import definitions
from .native import Native
from .sidebar import experiment_controls
from .toolbar import view_controls

TITLE = "Bias–Variance Lab"
KEYS = (
    "Keys: → next and ← previous (a lesson’s step, or else the training set), N new sample, "
    "H hide the truth, C controls, P or Esc to leave presenter mode."
)


def layout() -> Component:
    return html.Div(
        [
            html.Header(Native(_header())),
            html.Aside(Native(experiment_controls()), id="experiment"),
            html.Main(Native(_main())),
            Native(_messages(), _dialogs()),
            dcc.Store(id="request"),
            dcc.Store(id="reply"),
        ],
        id="page",
    )


def _action(label: str, **named: object) -> Markup:
    return tag("button", label, type="button", **named)


def _header() -> Markup:
    tabs = [
        button(view.tab, "view", name, role="tab", id=f"tab-{name}", aria_controls=f"view-{name}")
        for name, view in VIEWS.items()
    ]
    tools = [
        _action("Lessons", data_open="lessons"),
        _action("Copy link", id="copy-link"),
        _action("Share", data_open="share", data_wants="share"),
        _action("Controls", id="show-controls", aria_pressed="false"),
        toggle("Present", "Stop presenting", "toggle", "present", title=KEYS),
        button("☾", "theme", "dark", aria_label="Dark theme", class_="to-dark"),
        button("☀", "theme", "light", aria_label="Light theme", class_="to-light"),
    ]
    return join(
        tag("h1", TITLE),
        tag("div", tabs, role="tablist", aria_label="Views"),
        tag("div", tools, class_="tools"),
    )


def _main() -> Markup:
    views = [
        tag(
            "div",
            view.layout,
            id=f"view-{name}",
            class_="optional",
            role="tabpanel",
            hidden=True,
            aria_labelledby=f"tab-{name}",
        )
        for name, view in VIEWS.items()
    ]
    lead = [
        tag("h2", "Loading…", id="question"),
        tag("p", id="status", role="status"),
        _action("Definitions", data_open="definitions", class_="quiet"),
    ]
    return join(
        tag("section", id="lesson", aria_label="Lesson", aria_live="polite"),
        tag("div", lead, class_="lead"),
        tag("div", view_controls(), id="toolbar"),
        views,
    )


def _messages() -> Markup:
    return join(
        tag("div", id="alert", role="alert"),
        tag("div", id="connection", role="status"),
        tag("div", id="progress"),
    )


def _dialog(name: str, title: str, *content: Content) -> Markup:
    close = tag("form", tag("button", "Close"), method="dialog")
    heading = tag("div", tag("h2", title, id=f"{name}-title"), close, class_="dialog-title")
    return tag("dialog", heading, content, id=name, aria_labelledby=f"{name}-title")


def _dialogs() -> Markup:
    lessons = [
        tag(
            "li", button([tag("b", lesson.title), tag("span", lesson.summary)], "open_lesson", name)
        )
        for name, lesson in LESSONS.items()
    ]
    return join(
        _dialog("definitions", "Definitions", definitions()),
        _dialog("lessons", "Lessons", tag("ol", lessons), tag("p", KEYS, class_="hint")),
        _dialog("share", "Share and download", tag("div", id="share-content")),
    )
