"""Read delimited text into a grid of cells. pandas does the reading."""

import csv
import io
from collections.abc import Iterable

import chardet
import pandas as pd

from .limits import DataError, require_small
from .numbers import NO_NUMBERS, is_number

# Only a column's name can suffer from a wrong guess, and short files invite wild ones.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SEPARATORS = "\t;|, "
HEAD = 100


def sampled(count: int) -> list[int]:
    """The rows that are looked at to learn a layout: the first, and a spread of the rest."""
    return [*range(min(count, HEAD)), *range(HEAD, count, 1 + count // HEAD)]


def decode(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise DataError("The file is not text or an xlsx workbook.")
    return io.TextIOWrapper(io.BytesIO(content), found["encoding"], errors="replace").read()


def read_delimited(content: bytes) -> tuple[pd.DataFrame, str]:
    """The cells as text, and the separator."""
    text = decode(content).rstrip()
    require_small(text.count("\n") + 1, 0)
    lines = [line for line in text.split("\n") if line.strip()]
    try:
        sample = [lines[at].strip(" ") for at in sampled(len(lines))]
        splits = {separator: _split(sample, separator) for separator in SEPARATORS}
        separator = max(splits, key=lambda separator: share_of_numbers(splits[separator]))
        if not share_of_numbers(splits[separator]):
            raise DataError(NO_NUMBERS)
        width = max(map(len, splits[separator])) + 1  # a row may end with a separator
        require_small(text.count("\n") + 1, width - 1)
        grid = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            names=range(width),
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    except (csv.Error, pd.errors.ParserError) as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise DataError(f"The rows do not form a table: {cause}.") from None
    if len(grid) <= text.count("\n"):
        _require_no_swallowed_rows(grid, separator)
    return grid, separator


def share_of_numbers(rows: list[list[str]]) -> float:
    """Among all cells, those that are numbers in a row with at least two."""
    counts = [sum(is_number(cell.strip()) for cell in row) for row in rows]
    paired = sum(count for count in counts if count >= 2)
    return paired / max(1, sum(bool(cell) for row in rows for cell in row))


def _split(lines: Iterable[str], separator: str) -> list[list[str]]:
    return [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]


def _require_no_swallowed_rows(grid: pd.DataFrame, separator: str) -> None:
    """A note may span lines, but a stray quotation mark makes one cell of several rows."""
    for number, row in enumerate(grid.to_numpy().tolist(), 1):
        for cell in row:
            if "\n" in cell and share_of_numbers(_split(cell.split("\n"), separator)):
                raise DataError(f'Row {number} has a " that is not closed, and hides later rows.')
