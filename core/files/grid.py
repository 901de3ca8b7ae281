"""A file's cells as text, before anything is known of their meaning."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Row = list[str]

HEAD = 300  # rows within which a table must start


class Grid(NamedTuple):
    rows: dict[int, Row]  # those that are not blank, numbered as a spreadsheet would
    comments: set[int]  # their # is taken off
    separator: str = ""  # none in a workbook, and a space for any run of tabs and spaces
    head: Sequence[str] = ()  # a text file's first lines
    sheet: str = ""
    sheets: Sequence[str] = ()


def sampled(items: Sequence[T]) -> list[T]:
    """What is looked at to learn a layout: the first, and a spread of the rest."""
    return [*items[:HEAD], *items[HEAD :: 1 + len(items) // HEAD]]
