"""The page's fixed parts. A reply fills them in."""

from dash import dcc, html
from dash.development.base_component import Component
from markupsafe import Markup

from ..drawing.markup import Content, button, join, tag
from ..lessons import LESSONS
from ..views import VIEWS
from ..widgets import Native, attributes
from .controls import experiment_controls, view_controls
from .definitions import definitions

TITLE = "Bias–Variance Lab"
KEYS = (
    "Keys: → next and ← previous (a lesson’s step, or else the training set), N new sample, "
    "H hide the truth, C controls, P or Esc to leave presenter mode."
)


def layout() -> Component:
    return html.Div(
        [
            _header(),
            html.Aside(
                experiment_controls(), id="experiment", **attributes(aria_label="The experiment")
            ),
            _main(),
            html.Div(id="alert", role="alert"),
            html.Div(id="connection", role="status"),
            html.Div(id="progress"),
            Native(_dialogs()),
            dcc.Store(id="request"),
            dcc.Store(id="reply"),
        ],
        id="page",
    )


def _action(label: str, **named: object) -> Markup:
    return tag("button", label, type="button", **named)


def _header() -> Component:
    tabs = [
        button(view.tab, "view", name, role="tab", id=f"tab-{name}", aria_controls=f"view-{name}")
        for name, view in VIEWS.items()
    ]
    tools = [
        _action("Lessons", data_open="lessons"),
        _action("Copy link", id="copy-link"),
        _action("Share", data_open="share", data_wants="share"),
        _action("Controls", id="show-controls", aria_pressed="false"),
        button("Present", "toggle", "present", data_shows="present", title=KEYS),
        button("☾", "theme", "dark", aria_label="Dark theme", class_="to-dark"),
        button("☀", "theme", "light", aria_label="Light theme", class_="to-light"),
    ]
    return html.Header(
        [
            html.H1(TITLE),
            Native(tag("div", tabs, role="tablist", aria_label="Views")),
            Native(tag("div", tools, class_="tools")),
        ]
    )


def _main() -> Component:
    sections = [
        html.Div(
            list(view.layout),
            id=f"view-{name}",
            className="view optional",
            role="tabpanel",
            hidden=True,
            **attributes(aria_labelledby=f"tab-{name}"),
        )
        for name, view in VIEWS.items()
    ]
    return html.Main(
        [
            html.Section(id="lesson", **attributes(aria_label="Lesson", aria_live="polite")),
            html.Div(
                [
                    html.H2("Loading…", id="question"),
                    html.P(id="status", role="status"),
                    Native(_action("Definitions", data_open="definitions", class_="quiet")),
                ],
                className="lead",
            ),
            html.Div(view_controls(), id="toolbar"),
            *sections,
        ]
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
