"""The experiment's controls."""

import math
from decimal import Decimal

from markupsafe import Markup

from core import Settings
from core.settings.declaration import Slider

from ..drawing.axes import round_up
from ..drawing.equations import power_of_x
from ..drawing.markup import button, options, tag, toggle
from ..drawing.words import raised
from ..state import links
from ..state.actions import TERMS
from .controls import control, declared, label_for, slider_for, text_box

USUAL_SIZE = 10  # of y's standard deviation
# How far each term may then move f at the far end of the range.
TERM_REACH = (40, 200, 300, 300, 300, 300)
PRESETS = {
    "Reference quadratic": "x^2 - 8x + 20",
    "Line": "3x + 5",
    "Sine": "15 sin(pi x / 5)",
    "Step": "20 (x > 5)",
    "Kink": "6 abs(x - 5)",
    "Runge’s function": "40 / (1 + (x - 5)^2)",
}


def coefficient_ranges(
    settings: Settings, shows_truth: bool
) -> dict[str, tuple[float, float, float]]:
    """Each slider's ends and step. They suit f's size, and one of its stops is its value."""
    if not shows_truth:
        return {}
    far = max(abs(settings.x_min), abs(settings.x_max))
    size = math.sqrt(settings.truth.variance + settings.sigma2) or USUAL_SIZE
    scale = 10.0 ** math.trunc(math.log10(max(size, 1e-30) / USUAL_SIZE))
    ranges = {}
    for power, reach in enumerate(TERM_REACH):
        limit = Decimal(f"{min(round_up(0.999 * reach * scale / far**power), 1e12):.2g}")
        step = Decimal(10) ** (limit / 20).adjusted()
        value = Decimal(repr((*settings.coefficients, *[0.0] * TERMS)[power]))
        # The window moves in whole limits, so that it holds still while the value steps.
        middle = (value / limit).to_integral_value() * limit if abs(value) > limit else 0
        middle += value - (value / step).to_integral_value() * step
        ranges[f"c{power}"] = (float(middle - limit), float(middle + limit), float(step))
    return ranges


def _coefficients() -> Markup:
    rows = []
    for power in range(TERMS):
        name, term = f"c{power}", ["1", "x", f"x{raised(power)}"][min(power, 2)]
        spoken = f"Coefficient of {term}" if power else "Constant term"
        shown = power_of_x(power) or "1"
        slider = slider_for(name, spoken, Slider(-1, 1))
        rows.append(
            tag(
                "div",
                tag("span", shown, class_="equation"),
                slider,
                text_box(name, aria_label=spoken),
                id=name,
            )
        )
    every_term = tag(
        "details",
        tag("summary", "Type all coefficients"),
        text_box("coefficients", aria_label="All coefficients, constant first"),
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
        label_for("formula"),
        menu,
        text_box("formula", placeholder="such as 10 sin(x)"),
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
                declared("include"),
                _formula(),
                *map(declared, ("x_min", "x_max", "design")),
            ],
            id="more",
        ),
    ]
