"""Build controls from the settings' declarations. Each container's id is its name."""

from typing import Any

import htpy as h

from core import Settings
from core.settings.declaration import About

from ..drawing.markup import Content, options
from ..state.options import Options


def control(name: str, *content: Content, kind: str = "") -> dict[str, h.Element]:
    """By its name, so that several join into one mapping."""
    return {name: h.div(id=name, class_=f"control optional {kind}")[content]}


def about_of(name: str) -> About:
    return (Settings if name in Settings.model_fields else Options).about(name)


def label_for(name: str, text: Content = None) -> h.Element:
    if text is not None:
        return h.label(for_=f"{name}-input")[text]
    return h.label(for_=f"{name}-input", title=about_of(name).help)[about_of(name).label]


def text_box(name: str, **attributes: Any) -> h.VoidElement:
    # Plain text, so that a bad value reaches the server and is named, not silently altered.
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return h.input({"id": f"{name}-input", **plain}, name=name, type="text", **attributes)


def slider_for(name: str, label: str) -> h.VoidElement:
    """Each reply gives its range."""
    return h.input(type="range", name=name, aria_label=f"{label} slider")


def menu_for(name: str, label: str | None = None, choices: dict[str, str] | None = None) -> Content:
    """With no choices, a reply fills them in."""
    menu = h.select(id=f"{name}-input", name=name)[options((choices or {}).items())]
    return [label_for(name, label), menu]


def checkbox(name: str) -> dict[str, h.Element]:
    return control(name, h.input(type="checkbox", id=f"{name}-input", name=name), label_for(name))


def declared(*names: str) -> dict[str, h.Element]:
    """The controls that suit these settings' declarations."""
    controls: dict[str, h.Element] = {}
    for name, about in zip(names, map(about_of, names), strict=True):
        if about.choices:
            controls |= control(name, menu_for(name, choices=about.choices), kind="field")
        elif about.slider:
            parts = label_for(name), text_box(name), slider_for(name, about.label)
            controls |= control(name, parts, kind="slider")
        else:
            controls |= control(name, label_for(name), text_box(name), kind="field")
    return controls
