"""The experiment's controls, in the order that it runs: the truth, the data, the learner."""

import htpy as h
import numpy as np

from core import Settings

from ..drawing.equations import power_of_x
from ..drawing.markup import Content, button, options, toggle
from ..drawing.thumbnail import thumbnail
from ..drawing.words import raised
from ..state import links
from ..state.actions import TERMS
from .controls import about_of, control, declared, label_for, menu_for, slider_for, text_box

PRESETS = {
    "Quadratic": None,
    "Line": "3x + 5",
    "Sine": "15 sin(pi x / 5)",
    "Step": "20 (x > 5)",
    "Kink": "6 abs(x - 5)",
    "Runge’s function": "40 / (1 + (x - 5)^2)",
}
OF_THE_TRUTH = ("formula", "coefficients", "x_min", "x_max")


def preset_of(settings: Settings) -> str:
    """The name of the one that is f now, if any."""
    own = {name: value for name, value in settings.changed().items() if name in OF_THE_TRUTH}
    matches = (name for name, text in PRESETS.items() if own == ({"formula": text} if text else {}))
    return next(matches, "")


def _preset(name: str, formula: str | None) -> h.Element:
    settings = Settings(formula=formula)
    f = settings.truth(np.linspace(-1, 1, 41))
    picture = thumbnail(f.min() - 0.2 * np.ptp(f), f.max() + 0.2 * np.ptp(f), {"truth": f[None]})
    link = links.write({key: getattr(settings, key) for key in OF_THE_TRUTH} | {"terms": 3})
    return button(picture, "jump", link, title=name, aria_label=name, data_preset=name)


def _coefficient(power: int) -> h.Element:
    name, term = f"c{power}", ["1", "x", f"x{raised(power)}"][min(power, 2)]
    spoken = f"Coefficient of {term}" if power else "Constant term"
    return h.div(id=name, class_="optional")[
        h.span(class_="equation")[power_of_x(power) or "1"],
        slider_for(name, spoken),
        text_box(name, aria_label=spoken),
    ]


TRUTH = {
    **control("presets", [_preset(*preset) for preset in PRESETS.items()]),
    **control("truth", h.p(id="truth-equation")),
    **control(
        "formula", text_box("formula", aria_label="Formula for f", placeholder="such as 10 sin(x)")
    ),
    **control(
        "coefficients",
        [_coefficient(power) for power in range(TERMS)],
        button("+ Add a term", "add_term", id="add_term", class_="quiet optional"),
    ),
}
DATA = {
    **declared("n", "sigma2", "B"),
    **control(
        "seed",
        button(
            "↻ New sample",
            "new_sample",
            id="new_sample",
            class_="optional",
            aria_label="New sample",
        ),
        label_for("seed"),
        text_box("seed"),
    ),
}
LEARNER = {
    **control("learner", menu_for("learner", choices=about_of("learner").choices)),
    **declared("max_degree"),
}
ACTS = {
    **control("hide", toggle("Hide truth", "Reveal truth", "toggle", "hide")),
    **control("pin", toggle("Pin", "Unpin", "pin", "pinned", title="Keep these curves, pale")),
    **control("reset", button("Reset", "reset")),
}
MORE = {
    **declared("x_min", "x_max", "design", "include"),
    **control(
        "all_coefficients",
        label_for("coefficients", "All coefficients"),
        text_box("coefficients", title="The constant first"),
        kind="field",
    ),
    **control(
        "theme",
        h.label(for_="theme-input")["Theme"],
        h.select(id="theme-input")[options(about_of("theme").choices.items())],
        kind="field",
    ),
}
EXPERIMENT_CONTROLS = TRUTH | DATA | LEARNER | ACTS | MORE


def sidebar() -> Content:
    groups = {"The truth": TRUTH, "The data": DATA, "The learner": LEARNER}
    return [
        h.button(type="button", class_="done", data_toggles="with-controls")["Done"],
        [h.section[h.h2[title], [*controls.values()]] for title, controls in groups.items()],
        h.div(class_="buttons")[[*ACTS.values()]],
        h.details(id="more")[h.summary["More settings"], [*MORE.values()]],
    ]
