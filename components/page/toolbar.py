"""The controls above the graphs. Each view shows the ones that it lists."""

from markupsafe import Markup

from core.files import MOST_BYTES, TOO_LARGE, Reading
from core.settings.declaration import Slider

from ..drawing.markup import button, join, options, tag
from ..state.options import COLUMNS
from ..views import hands
from .controls import about_of, control, declared, label_for, slider_for, text_box


def _chips(name: str) -> Markup:
    about = about_of(name)
    group = tag("div", id=f"{name}-choices", role="group", aria_label=about.label, class_="chips")
    return control(name, group, kind="whole-row" if name != "compare" else "")


def _menu(name: str, label: str, choices: dict[str, str] | None = None) -> Markup:
    """With no choices, a reply fills them in."""
    menu = tag("select", options((choices or {}).items()), id=f"{name}-input", name=name)
    return join(label_for(name, label), menu)


def _checkbox(name: str) -> Markup:
    box = tag("input", type="checkbox", id=f"{name}-input", name=name)
    return control(name, box, label_for(name))


def _reading() -> Markup:
    boxes = {
        name: [label_for(name), text_box(name, placeholder="auto")]
        for name in ("header", "missing")
    }
    menus = {
        name: _menu(name, about_of(name).label, about_of(name).choices)
        for name in ("sheet", "separator", "decimal", "dates")
    }
    choices = tag("div", (tag("div", each) for each in (menus | boxes).values()), class_="choices")
    summary = tag("summary", "How the file was read")
    return control("reading", tag("details", summary, choices, tag("div", id="reading-report")))


def view_controls() -> list[Markup]:
    rereads = " ".join([*Reading.model_fields, *COLUMNS])  # the changes that need the file again
    limit = {"data_limit": MOST_BYTES, "data_refusal": TOO_LARGE}
    chooser = tag("input", type="file", id="file", data_rereads=rereads, **limit)
    source = [
        tag("label", "Open a file…", chooser, class_="file primary"),
        tag(
            "textarea",
            id="paste",
            rows=1,
            placeholder="Paste two columns",
            aria_label="Paste two columns",
        ),
        tag("button", "Try the example", type="button", id="example"),
    ]
    redraws = [
        [
            button(label, f"draw_{kind}", 1, class_=f"draw {kind}"),
            button("×100", f"draw_{kind}", 100, class_=f"draw {kind}", aria_label=f"{label} ×100"),
        ]
        for kind, (label, *_) in hands.KINDS.items()
    ]
    fits = [
        button(str(count), "fits", count, aria_label=f"Show {count} fits") for count in (1, 10, 100)
    ]
    return [
        control("source", source),
        control("columns", _menu("column_x", "x"), _menu("column_y", "y")),
        _checkbox("log_x"),
        _checkbox("log_y"),
        _reading(),
        _chips("estimators"),
        _chips("compare"),
        _chips("learners"),
        control("model", _menu("model", "Model")),
        control(
            "set",
            label_for("set"),
            button("‹", "step_set", -1, aria_label="Previous training set"),
            text_box("set"),
            button("›", "step_set", 1, aria_label="Next training set"),
        ),
        declared(
            "fits", fits, tag("button", "Play", type="button", data_play="fits", class_="primary")
        ),
        control(
            "x0",
            label_for("x0"),
            text_box("x0"),
            slider_for("x0", "Point x₀", Slider(0, 1)),
            kind="slider",
        ),
        control("redraw", redraws, button("Clear", "apply", "same_x=0&fresh_x=0")),
        tag(
            "div",
            [
                declared("point"),
                control("point_x", label_for("point_x", "x"), text_box("point_x")),
                control("point_y", label_for("point_y", "y"), text_box("point_y")),
                control("add_point", button("Add point", "add_point")),
                control("delete_point", button("Delete point", "delete_point")),
                control("restore", button("Undo all edits", "apply", "points=&point=")),
            ],
            class_="editor",
        ),
        *map(declared, ("folds", "holdout", "test_size")),
        _checkbox("log"),
        _checkbox("terms"),
        control("basis", _menu("basis", "of", {"x": "powers of x", "t": "powers of t"})),
    ]
