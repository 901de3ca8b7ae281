"""A file's table: its named columns, and their numbers."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..refusals import shorten
from .header import Row, find_layout, require_no_summary
from .limits import MOST_ROWS, DataError, require_few_bytes, too_many_rows
from .numbers import Column
from .text import read_delimited, sampled
from .workbook import read_workbook


class Points(NamedTuple):
    x: Floats
    y: Floats
    dropped: int  # rows with a missing x or y


@dataclass(frozen=True, eq=False)
class Sheet:
    names: list[str]
    numeric: list[int]  # the columns that hold mostly numbers
    title: str  # of the worksheet, if the workbook has several
    _above: list[Row]  # the header may be one of these, with a row of units below it
    _rows: pd.DataFrame
    _separator: str  # none in a workbook

    def find(self, name: str) -> int:
        """The column of this name; failing that, of this name in another case."""
        for row in (self.names, *reversed(self._above)):
            for normal in (_tidy, lambda text: _tidy(text).casefold()):
                found = [i for i, own in enumerate(row) if own and normal(own) == normal(name)]
                if len(found) > 1:
                    raise DataError(f"{len(found)} columns are called {shorten(name)}. Rename one.")
                if found and found[0] < len(self.names):
                    return found[0]
        names = ", ".join(map(shorten, self.names[:30]))
        raise DataError(f"No column is called {shorten(name)}. The columns are {names}.")

    def points(self, x: int, y: int) -> Points:
        first, second = (Column.of(self._rows[i], self.names[i]) for i in (x, y))
        xs, ys = first.numbers(self._separator, second), second.numbers(self._separator, first)
        complete = ~np.isnan(xs) & ~np.isnan(ys)
        return Points(xs[complete], ys[complete], int((~complete).sum()))


def read_sheet(content: bytes) -> Sheet:
    require_few_bytes(content)
    separator = title = ""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise DataError("This is an old .xls or a protected workbook. Save it as .xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        grid, title = read_workbook(content)
    else:
        grid, separator = read_delimited(content)
    grid.index += 1  # as a spreadsheet numbers its rows
    grid = grid[[bool("".join(row).strip()) for row in grid.to_numpy().tolist()]]

    places = sampled(len(grid))
    sample = [_uncommented(row, separator) for row in grid.iloc[places].to_numpy().tolist()]
    numeric, header, start = find_layout(sample)
    rows = grid.iloc[0 if start == 0 else places[start - 1] + 1 :]
    if len(rows) > MOST_ROWS:
        raise too_many_rows()
    earlier = {cell for row in sample[start:-1] for cell in row}  # where "mean" is a category
    require_no_summary(grid.index[-1], [c for c in grid.iloc[-1] if c.strip() not in earlier])
    given = [""] * grid.shape[1] if header is None else sample[header]
    width = 1 + max((i for i, name in enumerate(given) if name), default=numeric[-1])
    if separator == " " or (separator and header is not None):
        _require_aligned(rows, width, separator)
    names = [_tidy(name) or f"column {i + 1}" for i, name in enumerate(given)]
    # Split at spaces, a title's words would pass for names.
    above = [] if separator == " " else [r for r in sample[:start] if sum(map(bool, r)) >= 2]
    return Sheet(names[: max(width, numeric[-1] + 1)], numeric, title, above, rows, separator)


def _uncommented(row: Row, separator: str) -> Row:
    """Stripped, and without the "# " that numpy writes before a header."""
    first, *rest = (cell.strip() for cell in row)
    return [*rest, ""] if separator == " " and first == "#" else [first.removeprefix("# "), *rest]


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _require_aligned(rows: pd.DataFrame, width: int, separator: str) -> None:
    filled = rows.to_numpy() != ""
    if (overflowing := filled[:, width:].any(axis=1)).any():
        advice = " If its numbers hold commas, save it as xlsx." * (separator == ",")
        number = rows.index[overflowing][0]
        raise DataError(f"Row {number} has more cells than the header has names.{advice}")
    if separator == " " and (short := ~filled[:, width - 1]).any():
        raise DataError(
            f"Row {rows.index[short][0]} has fewer than {width} cells, and spaces do not show "
            "which is missing. Separate the columns with commas or tabs."
        )
