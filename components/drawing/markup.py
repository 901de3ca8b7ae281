"""Small pieces of HTML. htpy escapes everything that is not itself markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import htpy as h
from markupsafe import Markup

from .words import PLUS_MINUS, raised

Content = h.Node


def join(*children: Content) -> Markup:
    return Markup(h.fragment[children])


def plain_text(content: Content) -> str:
    markup = re.sub(r"<sup>(\d+)</sup>", lambda power: raised(int(power[1])), join(content))
    return Markup(markup.replace("<sup>", "^(").replace("</sup>", ")")).striptags()


def button(label: Content, key: str, value: object = "", **attributes: Any) -> h.Element:
    """A button that sends one change to the server."""
    return h.button(type="button", data_key=key, data_value=str(value), **attributes)[label]


def toggle(off: str, on: str, key: str, name: str, **attributes: Any) -> h.Element:
    """A button whose label follows the value called `name`."""
    return button(off, key, name, data_off=off, data_on=on, **attributes)


def file_chooser(
    label: str, name: str, most_bytes: int, refusal: str, kind: str = "", **attributes: Any
) -> h.Element:
    """The browser itself gives the refusal for a larger file."""
    field = h.input(type="file", id=name, data_limit=most_bytes, data_refusal=refusal, **attributes)
    return h.label(class_=f"file {kind}")[label, field]


def chip(label: Content, key: str, value: object, pressed: bool, colour: str = "") -> h.Element:
    dot = swatch(colour) if colour else ""
    return button([dot, label], key, value, class_="chip", aria_pressed=str(pressed).lower())


def swatch(colour: str) -> h.Element:
    return h.span(class_="swatch", style=f"color:{colour}")


def options(choices: Iterable[tuple[object, str]]) -> Markup:
    return join(h.option(value=str(value))[label] for value, label in choices)


def paragraphs(*sentences: Content) -> Markup:
    return join(h.p[sentence] for sentence in sentences if sentence)


def table(
    caption: Content,
    columns: Sequence[str],
    rows: Iterable[tuple[Content, Iterable[Content]]],
    focus: int | None = None,
) -> Markup:
    """What goes inside a <table>. Cells know their column, so that a phone can stack them."""
    body = (
        h.tr(class_="focus" if index == focus else None)[
            h.th(scope="row")[name],
            (h.td(data_label=label)[cell] for label, cell in zip(columns[1:], cells, strict=True)),
        ]
        for index, (name, cells) in enumerate(rows)
    )
    head = h.thead[h.tr[(h.th(scope="col")[label] for label in columns)]]
    return join(h.caption[caption], head, h.tbody[body])


def line_key(meanings: Mapping[str, str]) -> Markup:
    """What each style of line or marker stands for."""
    return join((h.span(class_=f"key {style}")[text], " ") for style, text in meanings.items())


def star(meaning: str = "best") -> Markup:
    return join("\N{NO-BREAK SPACE}", h.span(role="img", aria_label=meaning, title=meaning)["★"])


def margined(number: str) -> Content:
    """A number, with its ± in small type."""
    value, sign, margin = number.partition(PLUS_MINUS)
    return [value, h.small[sign, margin]] if sign else value


def readout(*items: tuple[str, str, str], between: str = " · ") -> Markup:
    """Labelled numbers, each given as (label, number, the concept whose colour it takes)."""
    return Markup(between).join(
        h.span(class_=f"reading {concept}")[f"{label} ", margined(value)]
        for label, value, concept in items
    )
