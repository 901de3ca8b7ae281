"""The views' own controls. Each moves to its holder, or else stands above the graphs."""

import htpy as h

from core.files import MOST_BYTES, TOO_LARGE, Reading

from ..drawing.markup import Content, button, file_chooser
from ..drawing.panels import menu
from ..state.options import COLUMNS
from ..views.hands.fresh_data import KINDS
from .controls import (
    about_of,
    checkbox,
    control,
    declared,
    label_for,
    menu_for,
    slider_for,
    text_box,
)


def _chips(name: str) -> h.Element:
    label = about_of(name).label
    return h.div(id=f"{name}-choices", role="group", aria_label=label, class_="chips")


def _stepper(name: str, noun: str) -> Content:
    return [
        button("‹", f"step_{name}", -1, aria_label=f"Previous {noun}", class_="icon"),
        text_box(name, aria_label=about_of(name).label),
        button("›", f"step_{name}", 1, aria_label=f"Next {noun}", class_="icon"),
    ]


def _play(name: str, pace: int) -> h.Element:
    """`pace` is the milliseconds that its first step lasts."""
    return h.button(type="button", data_play=name, data_pace=pace, class_="play")["Play"]


def _source() -> Content:
    rereads = " ".join([*Reading.model_fields, *COLUMNS])  # the changes that need the file again
    return [
        file_chooser(
            "Open a file…", "file", MOST_BYTES, TOO_LARGE, "primary", data_rereads=rereads
        ),
        h.textarea(
            id="paste", rows=1, placeholder="Paste two columns", aria_label="Paste two columns"
        ),
        h.button(type="button", id="example")["Try the example"],
    ]


def _reading() -> Content:
    menus = [
        menu_for(name, choices=about_of(name).choices)
        for name in ("sheet", "separator", "decimal", "dates")
    ]
    boxes = [
        [label_for(name), text_box(name, placeholder="auto")] for name in ("header", "missing")
    ]
    return h.details[
        h.summary["How the file was read"],
        h.div(class_="choices")[[h.div[each] for each in menus + boxes]],
        h.div(id="reading-report"),
    ]


def _redraws() -> Content:
    return [
        h.span(class_=f"joined {error}")[
            button(label, f"draw_{kind}", 1),
            button("×100", f"draw_{kind}", 100, aria_label=f"{label} ×100"),
        ]
        for kind, (label, error, _) in KINDS.items()
    ]


VIEW_CONTROLS = {
    **control(
        "model",
        h.span["simple"],
        slider_for("model", "Model"),
        h.span["flexible"],
        h.output(id="model-name", aria_live="off"),
    ),
    **control("source", _source()),
    **control("columns", menu_for("column_x", "x"), menu_for("column_y", "y")),
    **checkbox("log_x"),
    **checkbox("log_y"),
    **control("reading", _reading()),
    **control(
        "estimators", menu("Estimators ▾", "Estimators", _chips("estimators"), kind="button")
    ),
    **control("compare", _chips("compare")),
    **control("learners", _chips("learners")),
    **control("set", _stepper("set", "training set"), kind="stepper"),
    **control(
        "fold",
        _stepper("fold", "fold"),
        h.span(id="fold-count"),
        _play("fold", 1100),
        kind="stepper",
    ),
    **control(
        "fits",
        label_for("fits"),
        text_box("fits"),
        slider_for("fits", "Fits shown"),
        _play("fits", 700),
        kind="slider",
    ),
    **control("x0", label_for("x0"), text_box("x0"), slider_for("x0", "Point x₀"), kind="slider"),
    **control("redraw", _redraws(), button("Clear", "apply", "same_x=0&fresh_x=0", class_="quiet")),
    **declared("point"),
    **control("point_x", label_for("point_x", "x"), text_box("point_x"), kind="field"),
    **control("point_y", label_for("point_y", "y"), text_box("point_y"), kind="field"),
    **control("add_point", button("Add point", "add_point")),
    **control("delete_point", button("Delete point", "delete_point")),
    **control("restore", button("Undo all edits", "jump", "points=&point=", class_="quiet")),
    **declared("folds", "holdout", "test_size"),
    **control("basis", menu_for("basis", "of", {"x": "powers of x", "t": "powers of t"})),
    **checkbox("log"),
}
