"""Build controls from the settings' declarations. Each container's id is its name."""

import re

import numpy as np
from markupsafe import Markup

from core import Settings
from core.settings.declaration import About, Slider

from ..drawing.markup import Content, join, options, tag
from ..state.options import Options


def control(name: str, *content: Content, kind: str = "") -> Markup:
    return tag("div", content, id=name, class_=f"control optional {kind}")


def about_of(name: str) -> About:
    return (Settings if name in Settings.model_fields else Options).about(name)


def label_for(name: str, text: Content | None = None) -> Markup:
    if text is not None:
        return tag("label", text, for_=f"{name}-input")
    return tag("label", about_of(name).label, for_=f"{name}-input", title=about_of(name).help)


def text_box(name: str, **attributes: object) -> Markup:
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


def slider_for(name: str, label: str, slider: Slider) -> Markup:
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
    about = about_of(name)
    if about.choices:
        menu = tag("select", options(about.choices.items()), id=f"{name}-input", name=name)
        return control(name, label_for(name), menu, kind="field")
    if about.slider:
        slider = slider_for(name, about.label, about.slider)
        return control(name, label_for(name), text_box(name), slider, extras, kind="slider")
    return control(name, label_for(name), text_box(name), extras, kind="field")


def names_of(controls: list[Markup]) -> list[str]:
    """Those of every `control` among them, however deeply nested."""
    return re.findall(r'id="(\w+)" class="control ', join(controls))
