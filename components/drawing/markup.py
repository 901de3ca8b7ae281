"""HTML for the parts of the page that change. Anything that is not Markup is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from markupsafe import Markup

from .words import PLUS_MINUS

Content = str | Iterable["Content"]


def tag(name: str, /, *children: Content, **attributes: object) -> Markup:
    """`class_` is class and `data_key` is data-key. None and False leave an attribute out."""
    written = ""
    for key, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else escape(str(value))
            written += f' {key.rstrip("_").replace("_", "-")}="{text}"'
    closing = "" if name == "input" else f"{_flatten(children)}</{name}>"
    return Markup(f"<{name}{written}>{closing}")


def join(*children: Content) -> Markup:
    return Markup(_flatten(children))


def _flatten(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(content)
    return "".join(map(_flatten, content))


def button(label: Content, key: str, value: object = "", **attributes: object) -> Markup:
    """A button that sends one change to the server."""
    return tag("button", label, type="button", data_key=key, data_value=value, **attributes)


def toggle(off: str, on: str, key: str, name: str, **attributes: object) -> Markup:
    """A button whose label follows the value called `name`."""
    return button(off, key, name, data_off=off, data_on=on, **attributes)


def chip(label: Content, key: str, value: object, pressed: bool, colour: str = "") -> Markup:
    dot = swatch(colour) if colour else ""
    return button([dot, label], key, value, class_="chip", aria_pressed=str(pressed).lower())


def swatch(colour: str) -> Markup:
    return tag("span", class_="swatch", style=f"background:{colour}")


def options(choices: Iterable[tuple[object, str]]) -> Markup:
    return join(tag("option", label, value=value) for value, label in choices)


def paragraphs(*sentences: Content) -> Markup:
    return join(tag("p", sentence) for sentence in sentences if sentence)


def heading(label: Content, **attributes: object) -> Markup:
    return tag("th", label, **{"scope": "col", **attributes})


def row(name: Content, cells: Iterable[Content], class_: str | None = None) -> Markup:
    return tag("tr", heading(name, scope="row"), (tag("td", cell) for cell in cells), class_=class_)


def table(caption: Content, head: Sequence[Content], rows: Iterable[Content]) -> Markup:
    """What goes inside a <table>; `head` holds its rows of headings."""
    return join(
        tag("caption", caption), tag("thead", (tag("tr", h) for h in head)), tag("tbody", rows)
    )


def line_key(meanings: Mapping[str, str]) -> Markup:
    """What each style of line or marker stands for."""
    return join((tag("span", text, class_=f"key {style}"), " ") for style, text in meanings.items())


def badge(text: str) -> Markup:
    return join(" ", tag("span", text, class_="badge"))


def margined(number: str) -> Markup:
    """A number in a table, with its ± in small type."""
    value, sign, margin = number.partition(PLUS_MINUS)
    return join(value, tag("small", sign, margin) if sign else "")


def readout(*items: tuple[str, str, str]) -> Markup:
    """Labelled numbers, each given as (label, number, the concept whose colour it takes)."""
    return join(
        (tag("span", f"{label} ", tag("b", value), class_=f"reading {concept}"), " ")
        for label, value, concept in items
    )
