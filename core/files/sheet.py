"""A file's table: its named columns, and the rows below them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from ..refusals import shorten
from .cells import WRITTEN_WITH, is_missing, is_number, is_value
from .dates import DATE
from .grid import HEAD, Grid, Row, sampled
from .layout import cells_at, filled_width, find_header, holds_data, names_over, value_columns
from .limits import MOST_BYTES, MOST_ROWS, TOO_LARGE, too_many_rows
from .reading import DataError, Reading
from .text import read_text
from .workbook import SIGNATURES, read_workbook

MOST_JUDGED = 50_000  # cells, to tell the columns of numbers from the rest
IDENTIFIER = re.compile(r"unnamed.*|(.*[ _])?(id|index|no\.?|nr\.?)|row.*")
MEASURE = re.compile(r"\b(x|t|time|day|week|month|year|hour|minute|second|age|dose|step|epoch)s?\b")


@dataclass(frozen=True, eq=False)
class Sheet:
    grid: Grid
    reading: Reading
    header: int  # its row number, or 0
    names: list[str]
    body: list[int]  # the numbers of the rows below the header
    numeric: list[int]  # the columns that hold mostly numbers or dates
    width: int  # of the header, or else of the data
    _other_names: list[Row]  # rows of words beside the header, such as its units

    def column(self, index: int, rows: list[int]) -> list[str]:
        cells = self.grid.rows
        return [row[index] if index < len(row := cells[number]) else "" for number in rows]

    def find(self, name: str) -> int:
        """The column of this name, in any case; failing that, of this number, counting from 1."""
        for row in (self.names, *self._other_names):
            for normal in (_tidy, lambda text: _tidy(text).casefold()):
                found = [i for i, own in enumerate(row) if own and normal(own) == normal(name)]
                if len(found) > 1:
                    numbers = " or ".join(str(i + 1) for i in found[:9])
                    raise DataError(
                        f"{len(found)} columns are called {shorten(name)}. "
                        f"Give the number, {numbers}."
                    )
                if found and found[0] < len(self.names):
                    return found[0]
        if name.isdecimal() and 1 <= int(name) <= len(self.names):
            return int(name) - 1
        names = ", ".join(map(shorten, self.names[:30]))
        raise DataError(f"No column is called {shorten(name)}. The columns are {names}.")

    def key(self, column: int) -> str:
        """What `find` takes for it."""
        name = self.names[column]
        return name if self.names.count(name) == 1 and len(name) <= 60 else str(column + 1)

    def columns(self, x: int | None = None, y: int | None = None) -> tuple[int, int]:
        """Fill in either that was not chosen: by the names x and y, or else from the left."""
        usual = sorted(self.numeric, key=lambda i: len(self.numeric) > 2 and self._counts_rows(i))
        named = {self.names[i].casefold(): i for i in usual}
        if x is None and y is None and named.keys() >= {"x", "y"}:
            return named["x"], named["y"]
        dated = [i for i in usual if any(map(DATE.fullmatch, self.column(i, self.body[:20])))]
        if x is None:  # dates can only be x
            x = next(i for i in [*dated * (len(dated) >= len(usual) - 1), *usual] if i != y)
        if y is None:
            y = next(i for i in sorted(usual, key=dated.__contains__) if i != x)
        return x, y

    def _counts_rows(self, column: int) -> bool:
        cells = [cell for cell in self.column(column, self.body[:50]) if is_number(cell)]
        if not all(map(str.isdecimal, cells)) or len(set(cells)) < len(cells):
            return False
        name, is_unnamed = self.names[column].casefold(), self.names[column] == _unnamed(column)
        if cells and int(cells[0]) <= 1 and all(int(b) == int(a) + 1 for a, b in pairwise(cells)):
            return not MEASURE.search(name)
        return bool(IDENTIFIER.fullmatch(name)) or (is_unnamed and bool(self.header))


def read_grid(content: bytes, reading: Reading, as_text: Callable[[], Grid]) -> Grid:
    if len(content) > MOST_BYTES:
        raise DataError(TOO_LARGE)
    return read_workbook(content, reading) if content.startswith(SIGNATURES) else as_text()


def require_header(row: int, grid: Grid, reading: Reading) -> None:
    if row and row not in grid.rows:
        raise DataError(f"Row {row:,} is empty, so it cannot be the header.", reading.undone())


def read_sheet(content: bytes, reading: Reading | None = None, values_needed: int = 2) -> Sheet:
    reading = reading or Reading()
    grid = read_grid(content, reading, lambda: read_text(content, reading.separator, values_needed))
    if not (columns := value_columns(grid, values_needed)):
        wanted = "two columns" if values_needed > 1 else "column"
        raise DataError(
            f"The file has no {wanted} of numbers{_as_chosen(grid, reading)}.", reading.undone()
        )

    above = find_header(grid, columns) if reading.header is None else [reading.header]
    header = above[0] if above else 0
    require_header(header, grid, reading)
    body = [number for number in grid.rows if number > header]
    sample = (grid.rows[number] for number in sampled(body) if number not in grid.comments)
    data = [row for row in sample if holds_data(row, columns)]
    given = names_over(grid, header, data)
    if len(body) > MOST_ROWS + HEAD:
        raise too_many_rows()
    widest = max(map(filled_width, data), default=0)
    few = data[:: 1 + len(data) * widest // MOST_JUDGED]
    numeric = [i for i in range(widest) if _mostly_values(cells_at(row, [i])[0] for row in few)]
    if len(numeric) < values_needed:
        raise DataError(f"Too few columns of numbers stand below row {header:,}.", reading.undone())
    if reading.separator == "auto" and values_needed > 1:
        _require_two_columns(grid, given, data)

    width = filled_width(given) or (numeric[-1] + 1 if grid.separator == " " else widest)
    padded = cells_at(given, [*range(max(width, numeric[-1] + 1))])
    names = [_tidy(name) or _unnamed(i) for i, name in enumerate(padded)]
    others = [] if grid.separator == " " else [grid.rows[number] for number in above[1:3]]
    return Sheet(grid, reading, header, names, body, numeric, width, others)


def _unnamed(column: int) -> str:
    return f"column {column + 1}"


def _as_chosen(grid: Grid, reading: Reading) -> str:
    if reading.sheet and grid.sheet:
        return f" on the sheet {shorten(grid.sheet)}"
    return " with that separator" * (reading.separator != "auto")


def _mostly_values(cells: Iterable[str]) -> bool:
    kinds = [is_value(cell) for cell in cells if not is_missing(cell)]
    return 2 * sum(kinds) >= len(kinds) > 0


def _require_two_columns(grid: Grid, names: Row, data: list[Row]) -> None:
    """A comma in each number of one column would pass for a separator."""
    if grid.separator != "," or sum(map(bool, names)) > 1:
        return
    lines = [",".join(row) for row in data]
    is_grouped = all(WRITTEN_WITH["."].fullmatch(line) for line in lines)
    has_one_name = len(next(iter(grid.rows.values()))) == 1
    if is_grouped or (has_one_name and all(map(is_number, lines))):
        example = next(line for line in lines if "," in line)
        raise DataError(
            f"The file seems to have one column, with commas in numbers such as {example}.",
            {"It has two columns": ("separator", "comma")},
        )


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace("\N{MINUS SIGN}", "-").split())
