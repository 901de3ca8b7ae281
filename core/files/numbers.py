"""Tell numbers from text, in either decimal convention."""

import re
from itertools import compress, filterfalse
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..refusals import shorten
from .limits import DataError

MISSING = {
    "", "?", "-", "--", "—", "–", ".", "na", "n/a", "n.a.", "nan", "null", "none", "missing",
    "#n/a", "#div/0!", "#value!", "#num!", "<na>",
}  # fmt: skip
NO_NUMBERS = "The file has no two columns of numbers. Dates, %, currency and (1.5) count as text."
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


class Column(NamedTuple):
    name: str
    cells: list[str]  # those that are not missing
    present: Bools
    marks: set[str]  # the decimal marks with which every cell is a number

    @classmethod
    def of(cls, column: "pd.Series[str]", name: str) -> "Column":
        """The column's index holds its row numbers."""
        every = [cell.strip() for cell in column.tolist()]
        present = np.array([not is_missing(cell) for cell in every], dtype=bool)
        cells = list(compress(every, present))
        misfits = {
            mark: next(filterfalse(pattern.fullmatch, cells), None)
            for mark, pattern in WRITTEN_WITH.items()
        }
        if marks := {mark for mark, misfit in misfits.items() if misfit is None}:
            return cls(name, cells, present, marks)
        if (text := next(filterfalse(is_number, cells), None)) is not None:
            raise DataError(
                f"Column {shorten(name)} has {shorten(text)} in row "
                f"{column.index[every.index(text)]}, which is not a number."
            )
        raise DataError(
            f"Column {shorten(name)} mixes decimal marks: {misfits[',']} and {misfits['.']}."
        )

    def numbers(self, separator: str, partner: "Column") -> Floats:
        """NaN where a value is missing."""
        plain = dict.fromkeys(map(ord, SPACERS + ".,")) | {ord("−"): "-"}
        plain[ord(self._decimal_mark(separator, partner))] = "."
        numbers = np.full(len(self.present), np.nan)
        numbers[self.present] = "\n".join(self.cells).translate(plain).split()
        return numbers

    def _decimal_mark(self, separator: str, partner: "Column") -> str:
        if len(self.marks) == 1:
            return next(iter(self.marks))
        # What is left is whole numbers, and ones like 1.234 or 1,234 that read either way.
        points, commas = ([cell for cell in self.cells if mark in cell] for mark in ".,")
        if not commas and (not points or not separator):  # a workbook's numbers have points
            return "."
        if len(partner.marks) == 1 and separator:
            return next(iter(partner.marks))
        if separator == ";" and not points:  # spreadsheets use it when the comma is taken
            return ","
        # Nobody writes 1.200 beside 850 to mean 1.2.
        looks_grouped = len(points) < len(self.cells) and any(c.endswith("0") for c in points)
        if not commas and (separator == "," or (separator != ";" and not looks_grouped)):
            return "."
        raise DataError(
            f"Column {shorten(self.name)} is ambiguous: the mark in {(commas or points)[0]} could "
            "separate decimals or thousands. Save the file as xlsx, with numbers stored as numbers."
        )
