"""The fixed parts of a live class: its dialog, its strip, and the graphs of a round."""

from typing import Any

import htpy as h

from ..drawing.markup import Content
from ..drawing.panels import pair


def act(label: Content, name: str, about: str = "", kind: str = "", **attributes: Any) -> h.Element:
    """A button that sends one message to the class."""
    return h.button(type="button", data_act=name, data_about=about, class_=kind, **attributes)[
        label
    ]


def class_dialog() -> Content:
    code = h.input(id="join-code", autocomplete="off", autocapitalize="characters", maxlength=40)
    return [
        h.div(class_="for-outsiders")[
            h.form(id="join")[
                h.label(for_="join-code")["Have a code?"], code, h.button(class_="primary")["Join"]
            ],
            h.div[
                h.p[
                    "Teaching? Students’ phones can follow your screen, answer a lesson’s "
                    "questions, and each fit a sample. Nobody needs an account or a name."
                ],
                h.div(class_="buttons")[
                    h.button(type="button", id="start-class")["Start a class"],
                    h.button(type="button", id="resume-class", hidden=True),
                ],
            ],
        ],
        h.div(class_="for-teacher")[
            h.div(id="class-invitation"),
            h.div(class_="buttons row")[
                h.p(id="class-count", class_="count"),
                act("Download results", "results"),
                act("End the class", "end"),
            ],
            h.div(class_="buttons row")[
                h.p[h.b["Everyone fits a sample"], ", with your n, σ² and learner"],
                act("From a surprise f", "surprise", kind="primary"),
                act("From my f", "fit"),
            ],
        ],
        h.div(class_="for-student")[
            h.p["You are in this class without a name. It keeps your answers until it ends."],
            h.button(type="button", id="leave-class")["Leave the class"],
        ],
        h.p(id="class-problem", role="status"),
    ]


def class_strip() -> Content:
    slider = h.input(type="range", id="round-slider", min=0, aria_label="Your model")
    return h.section(id="class-strip", aria_label="Class")[
        h.p(id="class-notice", role="status"),
        h.div(id="round-choice")[
            h.output(id="round-model"), h.span["simple"], slider, h.span["flexible"]
        ],
        h.div(id="class-bar"),
    ]


def round_view() -> Content:
    graphs = [
        h.figure(class_="card panel")[
            h.div(class_="panel-title")[h.h3(id=f"{name}-title")],
            h.div(id=name, class_="plot", role="img"),
            h.figcaption(id=f"{name}-caption"),
        ]
        for name in ("round-fit-plot", "round-error-plot")
    ]
    return h.div(id="round")[
        h.h2(id="round-question"),
        pair(graphs, kind="stage"),
        h.div(class_="centred")[h.p(id="round-sum"), h.div(id="round-takeaways")],
    ]
