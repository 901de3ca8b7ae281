"""The controls, built from the settings' declarations. Each container's id is its name."""

import math
import re

import numpy as np
from markupsafe import Markup

from core import Settings
from core.declaration import About, Slider
from core.files import MOST_BYTES, TOO_LARGE

from ..drawing.axes import round_up
from ..drawing.equations import power_of_x
from ..drawing.markup import Content, button, join, options, tag, toggle
from ..drawing.words import raised
from ..state import links
from ..state.actions import TERMS
from ..state.options import Options

# How far each term may move f at the far end of the range.
TERM_REACH = (40, 200, 300, 300, 300, 300)
PRESETS = {
    "Reference quadratic": "x^2 - 8x + 20",
    "Line": "3x + 5",
    "Sine": "15 sin(pi x / 5)",
    "Step": "20 (x > 5)",
    "Kink": "6 abs(x - 5)",
    "Runge’s function": "40 / (1 + (x - 5)^2)",
}


def control(name: str, *content: Content, kind: str = "") -> Markup:
    return tag("div", content, id=name, class_=f"control optional {kind}")


def _about(name: str) -> About:
    return (Settings if name in Settings.model_fields else Options).about(name)


def _label(name: str, text: Content | None = None) -> Markup:
    if text is not None:
        return tag("label", text, for_=f"{name}-input")
    return tag("label", _about(name).label, for_=f"{name}-input", title=_about(name).help)


def _box(name: str, **attributes: object) -> Markup:
    # Plain text, so that a bad value reaches the server and is named, not silently altered.
    return tag(
        "input",
        id=f"{name}-input",
        name=name,
        type="text",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        **attributes,
    )


def _range(name: str, label: str, slider: Slider) -> Markup:
    low, high, stops = slider.low, slider.high, None
    if slider.logarithmic:  # the slider then runs over a list of round values
        values = np.outer(10 ** np.arange(7), [1, 1.5, 2, 3, 4, 5, 6, 8]).astype(int)
        kept = [str(value) for value in np.unique(values) if low <= value <= high]
        low, high, stops = 0, len(kept) - 1, ",".join(kept)
    return tag(
        "input",
        type="range",
        name=name,
        min=low,
        max=high,
        step=slider.step,
        data_stops=stops,
        aria_label=f"{label} slider",
    )


def declared(name: str, *extras: Content) -> Markup:
    """The control that suits a setting's declaration."""
    about = _about(name)
    if about.choices:
        menu = tag("select", options(about.choices.items()), id=f"{name}-input", name=name)
        return control(name, _label(name), menu, kind="field")
    if about.slider:
        slider = _range(name, about.label, about.slider)
        return control(name, _label(name), _box(name), slider, extras, kind="slider")
    return control(name, _label(name), _box(name), extras, kind="field")


def coefficient_ranges(settings: Settings) -> dict[str, tuple[float, float, float]]:
    far = max(abs(settings.x_min), abs(settings.x_max))
    ranges = {}
    for power, reach in enumerate(TERM_REACH):
        limit = float(f"{min(round_up(0.999 * reach / far**power), 1e12):.2g}")
        ranges[f"c{power}"] = (-limit, limit, 10.0 ** math.floor(math.log10(limit / 20)))
    return ranges


def _coefficients() -> Markup:
    rows = []
    for power in range(TERMS):
        name, term = f"c{power}", ["1", "x", f"x{raised(power)}"][min(power, 2)]
        spoken = f"Coefficient of {term}" if power else "Constant term"
        shown = power_of_x(power) or "1"
        slider = _range(name, spoken, Slider(-1, 1))
        rows.append(
            tag(
                "div",
                tag("span", shown, class_="equation"),
                slider,
                _box(name, aria_label=spoken),
                id=name,
            )
        )
    every_term = tag(
        "details",
        tag("summary", "Type all coefficients"),
        _box("coefficients", aria_label="All coefficients, constant first"),
    )
    return control("coefficients", rows, every_term)


def _formula() -> Markup:
    presets = [
        (links.write({"formula": formula, "x_min": 0, "x_max": 10}), label)
        for label, formula in PRESETS.items()
    ]
    choices = options([("", "Presets…"), *presets, ("formula=", "None: use the sliders")])
    menu = tag("select", choices, name="apply", aria_label="Preset formulas", data_menu=True)
    return control(
        "formula",
        _label("formula"),
        menu,
        _box("formula", placeholder="such as 10 sin(x)"),
        kind="field",
    )


def experiment_controls() -> list[Markup]:
    truth = [
        tag("p", id="truth-equation"),
        button("Use the coefficient sliders", "formula", "", id="drop_formula", class_="optional"),
    ]
    return [
        *map(declared, ("n", "sigma2", "B", "max_degree")),
        control("truth", truth),
        _coefficients(),
        declared(
            "seed", button("New sample", "new_sample", id="new_sample", class_="primary optional")
        ),
        tag(
            "div",
            [
                control("hide", toggle("Hide truth", "Reveal truth", "toggle", "hide")),
                control(
                    "pin",
                    toggle("Pin", "Unpin", "pin", "pinned", title="Keep these curves as a ghost"),
                ),
                control("reset", button("Reset", "reset")),
            ],
            class_="buttons",
        ),
        tag(
            "details",
            [
                tag("summary", "More settings"),
                declared("learner"),
                _formula(),
                *map(declared, ("x_min", "x_max", "design")),
            ],
            id="more",
        ),
    ]


def _chips(name: str) -> Markup:
    about = _about(name)
    group = tag("div", id=f"{name}-choices", role="group", aria_label=about.label, class_="chips")
    return control(name, group, kind="whole-row" if name == "estimators" else "")


def _menu(name: str, label: str) -> Markup:
    return join(_label(name, label), tag("select", id=f"{name}-input", name=name))


def view_controls() -> list[Markup]:
    """Above the graphs. Each view shows the ones that it lists."""
    chooser = tag("input", type="file", id="file", data_limit=MOST_BYTES, data_refusal=TOO_LARGE)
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
        for kind, label in (("same_x", "New y, same x"), ("fresh_x", "New x and y"))
    ]
    fits = [
        button(str(count), "fits", count, aria_label=f"Show {count} fits") for count in (1, 10, 100)
    ]
    return [
        control("source", source),
        control("columns", _menu("column_x", "x"), _menu("column_y", "y")),
        _chips("estimators"),
        _chips("compare"),
        control("model", _menu("model", "Model")),
        control(
            "set",
            _label("set"),
            button("‹", "step_set", -1, aria_label="Previous training set"),
            _box("set"),
            button("›", "step_set", 1, aria_label="Next training set"),
        ),
        declared(
            "fits", fits, tag("button", "Play", type="button", data_play="fits", class_="primary")
        ),
        control(
            "x0", _label("x0"), _box("x0"), _range("x0", "Point x₀", Slider(0, 1)), kind="slider"
        ),
        control("redraw", redraws, button("Clear", "apply", "same_x=0&fresh_x=0")),
        tag(
            "div",
            [
                declared("point"),
                control("point_x", _label("point_x", "x"), _box("point_x")),
                control("point_y", _label("point_y", "y"), _box("point_y")),
                control("add_point", button("Add point", "add_point")),
                control("delete_point", button("Delete point", "delete_point")),
                control("restore", button("Undo all edits", "apply", "points=&point=")),
            ],
            class_="editor",
        ),
        *map(declared, ("folds", "holdout", "test_size")),
        control("log", tag("input", type="checkbox", id="log-input", name="log"), _label("log")),
    ]


def names_of(controls: list[Markup]) -> list[str]:
    return re.findall(r'id="(\w+)" class="control ', join(controls))
