"""Find the header and the columns of numbers in a grid of cells."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..declaration import shorten
from .cells import HEAD, read_cells
from .limits import MOST_ROWS, DataError, too_many_rows
from .numbers import is_missing, is_number, marks_shown, to_numbers


class Points(NamedTuple):
    x: Floats
    y: Floats
    dropped: int  # rows with a missing x or y


@dataclass(frozen=True, eq=False)
class Sheet:
    names: list[str]
    numeric: list[int]  # the columns that hold mostly numbers
    title: str  # of the worksheet, if the workbook has several
    _rows: pd.DataFrame
    _decimal_marks: set[str]

    def find(self, name: str) -> int:
        """The column of this name; failing that, of this name in another case."""
        for normal in (_tidy, lambda text: _tidy(text).casefold()):
            found = [i for i, own in enumerate(self.names) if normal(own) == normal(name)]
            if len(found) > 1:
                raise DataError(f"{len(found)} columns are called {shorten(name)}. Rename one.")
            if found:
                return found[0]
        names = ", ".join(map(shorten, self.names[:30]))
        raise DataError(f"No column is called {shorten(name)}. The columns are {names}.")

    def points(self, x: int, y: int) -> Points:
        xs, ys = (
            to_numbers(self._rows[i].str.strip(), self.names[i], self._decimal_marks)
            for i in (x, y)
        )
        complete = ~np.isnan(xs) & ~np.isnan(ys)
        return Points(xs[complete], ys[complete], int((~complete).sum()))


def read_sheet(content: bytes) -> Sheet:
    grid, separator, title = read_cells(content)
    grid.index += 1  # as a spreadsheet numbers its rows
    grid = grid[[bool("".join(row).strip()) for row in grid.to_numpy().tolist()]]
    head = [[cell.strip() for cell in row] for row in grid.head(HEAD).to_numpy().tolist()]
    numeric = [i for i, cells in enumerate(zip(*head, strict=True)) if _mostly_numbers(cells)]
    if len(numeric) < 2:
        raise DataError("The file has no two columns of numbers.")

    header = _header_row(head, numeric)
    start = _first_data_row(head, numeric) if header is None else header + 1
    rows = grid.iloc[start:]
    if len(rows) > MOST_ROWS:
        raise too_many_rows()
    given = [""] * grid.shape[1] if header is None else head[header]
    width = 1 + max((i for i, name in enumerate(given) if name), default=numeric[-1])
    if separator and header is not None:
        _require_no_overflow(rows, width)
    names = [_tidy(name) or f"column {i + 1}" for i, name in enumerate(given)]

    marks = marks_shown([row[i] for row in head[start:] for i in numeric])
    if separator == ";" and not marks and any("," in row[i] for row in head for i in numeric):
        marks = {","}  # semicolons are what spreadsheets use when the comma is taken
    return Sheet(names[: max(width, numeric[-1] + 1)], numeric, title, rows, marks)


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    """Judged from the first number down, since a title and a header may stand above it."""
    numbers = [is_number(cell) for cell in cells if not is_missing(cell)]
    return any(numbers) and 2 * sum(numbers) > len(numbers) - numbers.index(True)


def _first_data_row(head: list[list[str]], numeric: list[int]) -> int:
    """The first full row of numbers, or an incomplete row just above it."""
    counts = [sum(is_number(row[i]) for i in numeric) for row in head]
    start = next(at for at, count in enumerate(counts) if count >= min(max(counts), 2))
    while start and all(is_number(c := head[start - 1][i]) or is_missing(c) for i in numeric):
        start -= 1
    return start


def _header_row(head: list[list[str]], numeric: list[int]) -> int | None:
    """The last row of names above the numbers. A lone cell up there is a title."""
    above = range(_first_data_row(head, numeric) - 1, -1, -1)
    named = (at for at in above if sum(bool(head[at][i]) for i in range(len(head[at]))) >= 2)
    wordy = (at for at in named if not any(is_number(head[at][i]) for i in numeric[:1]))
    return next(wordy, None)


def _require_no_overflow(rows: pd.DataFrame, width: int) -> None:
    beyond = rows.iloc[:, width:]
    overflowing = beyond.index[(beyond != "").any(axis=1)]
    if len(overflowing):
        raise DataError(
            f"Row {overflowing[0]} has more cells than the header has names. If its numbers hold "
            "commas, save the file with semicolons or as xlsx."
        )
