"""Read a class list: one seed a line, or a table with a column called seed."""

import csv

from ..refusals import SettingError
from ..settings import Settings
from .header import require_no_summary
from .limits import MOST_ROWS, DataError, require_few_bytes, too_many_rows
from .text import decode

Line = tuple[int, list[str]]  # its number, and its cells


def read_seeds(content: bytes) -> list[int]:
    require_few_bytes(content)
    lines = [
        (number, text)
        for number, text in enumerate(decode(content).split("\n"), 1)
        if text.strip(" \t,;") and not text.startswith("# ")
    ]
    if len(lines) > MOST_ROWS + 20:
        raise too_many_rows()
    try:
        rows, column, width = _table(lines)
    except csv.Error as error:
        raise DataError(f"The lines do not form a table: {error}.") from None
    if not rows:
        raise DataError("The file holds no seeds.")
    require_no_summary(*rows[-1])
    return [_seed(row, column, width) for row in rows]


def _table(lines: list[tuple[int, str]]) -> tuple[list[Line], int, int]:
    """The rows below the heading, the seeds' column, and how many cells a row may have."""
    for at, (_, heading) in enumerate(lines[:20]):
        for separator in "\t;,":
            names = [name.lower() for name in _cells(heading, separator)]
            if columns := [i for i, name in enumerate(names) if name in ("seed", "seeds")]:
                if len(columns) > 1:
                    raise DataError("Several columns are called seed. Rename all but one.")
                rows = [(number, _cells(text, separator)) for number, text in lines[at + 1 :]]
                return rows, columns[0], len(names)
    has_heading = bool(lines) and not any(map(str.isdigit, lines[0][1]))
    plain = [(n, _cells(text.replace(";", ",").replace("\t", ","), ",")) for n, text in lines]
    return plain[has_heading:], 0, 1


def _cells(text: str, separator: str) -> list[str]:
    row = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in row]


def _seed(row: Line, column: int, width: int) -> int:
    number, cells = row
    if any(cells[width:]):
        raise DataError(
            f"Line {number} has several values where {width} should be. In a table, give the "
            "seeds' column the heading seed, and put quotation marks around names with commas."
        )
    try:
        return int(Settings.checked("seed", cells[column] if column < len(cells) else ""))
    except SettingError as error:
        raise DataError(f"Line {number}: {error}") from None
