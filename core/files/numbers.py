"""Tell numbers from text, in either decimal convention."""

import re

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..declaration import shorten
from .limits import DataError

MISSING = {
    "", "?", "-", "--", "—", "–", ".", "na", "n/a", "n.a.", "nan", "null", "none", "missing",
    "#n/a", "#div/0!", "#value!", "#num!", "<na>",
}  # fmt: skip
SPACERS = " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"  # that may group thousands


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}{SPACERS}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[-+−]?{digits}(?:[eE][-+]?\d+)?", re.ASCII)


WRITTEN_WITH = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in WRITTEN_WITH.values())


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def marks_shown(cells: list[str]) -> set[str]:
    """The decimal marks that some cell can only be read with."""
    marks = set()
    for cell in cells:
        readings = [mark for mark, pattern in WRITTEN_WITH.items() if pattern.fullmatch(cell)]
        if len(readings) == 1:
            marks.add(readings[0])
    return marks


def to_numbers(column: "pd.Series[str]", name: str, file_marks: set[str]) -> Floats:
    """NaN where a value is missing. The column's index holds its row numbers."""
    missing: Bools = column.str.lower().isin(MISSING).to_numpy()
    cells = column[~missing]
    readable = {mark: cells.str.fullmatch(pattern) for mark, pattern in WRITTEN_WITH.items()}
    if len(text := cells[~(readable["."] | readable[","])]):
        raise DataError(
            f"Column {shorten(name)} has {shorten(text.iloc[0])} in row {text.index[0]}, "
            "which is not a number."
        )
    marks = {mark for mark, fits in readable.items() if fits.all()}
    if not marks:
        point, comma = cells[~readable[","]].iloc[0], cells[~readable["."]].iloc[0]
        raise DataError(f"Column {shorten(name)} mixes decimal marks: {point} and {comma}.")
    if len(marks) == 2:  # as with 1,234: let the rest of the file decide
        with_comma = cells[cells.str.contains(",", regex=False)]
        if len(file_marks) != 1 and len(with_comma):
            raise DataError(
                f"Column {shorten(name)} is ambiguous: the comma in {with_comma.iloc[0]} could "
                "mark decimals or thousands. Save the numbers with a decimal point, ungrouped."
            )
        marks = file_marks if len(file_marks) == 1 else {"."}
    grouping = dict.fromkeys(map(ord, SPACERS + ".,"))
    plain = grouping | {ord(next(iter(marks))): ".", ord("−"): "-"}
    numbers = np.full(len(column), np.nan)
    numbers[~missing] = "\n".join(cells.tolist()).translate(plain).split()
    return numbers
