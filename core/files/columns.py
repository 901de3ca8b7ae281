"""Turn a column's cells into numbers, refusing to guess where they read two ways."""

import re
from dataclasses import dataclass
from itertools import filterfalse

import numpy as np

from ..arrays import Floats
from ..memo import lazy
from ..refusals import shorten
from .cells import SPACERS, SYMBOL, WRITTEN_WITH
from .dates import DATE, days_of
from .reading import DataError, Reading

MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class Column:
    """Cells that are all numbers, or all dates."""

    name: str
    cells: list[str]

    @property
    def is_dated(self) -> bool:
        return bool(self.cells and DATE.fullmatch(self.cells[0]))

    @lazy
    def marks(self) -> set[str]:
        """The decimal marks with which every cell is a number."""
        return {m for m, number in WRITTEN_WITH.items() if all(map(number.fullmatch, self.cells))}

    def values(self, reading: Reading, separator: str, partner: "Column") -> Floats:
        """A date counts days from the start of 1970."""
        if self.is_dated:
            return days_of(self.name, self.cells, reading.dates)
        text = "\n".join(self.cells)
        # Most columns are digits alone, which is much quicker to see than that no symbol is there.
        symbols = {*re.findall(SYMBOL, text)} if re.search(r"[^-+\d.,e\n]", text) else set()
        if len(symbols) > 1:
            raise DataError(f"Column {shorten(self.name)} mixes {' and '.join(sorted(symbols))}.")
        mark = self._decimal_mark(reading.decimal, separator, partner, symbols)
        plain = dict.fromkeys(map(ord, SPACERS + ".,)")) | {ord("−"): "-", ord("("): "-"}
        digits = (
            (re.sub(SYMBOL, "", text) if symbols else text)
            .translate(plain | {ord(mark): "."})
            .replace("--", "")
        )
        return np.array(digits.split(), dtype=float)

    def _decimal_mark(
        self, chosen: str, separator: str, partner: "Column", symbols: set[str]
    ) -> str:
        marks = self.marks
        if not marks:
            odd = (next(filterfalse(p.fullmatch, self.cells)) for p in WRITTEN_WITH.values())
            raise DataError(
                f"Column {shorten(self.name)} mixes decimal marks: {' and '.join(odd)}."
            )
        points, commas = ([cell for cell in self.cells if mark in cell] for mark in ".,")
        if not commas and (not points or not separator):  # a workbook's numbers have points
            return "."
        if chosen in MARKS and MARKS[chosen] not in marks:
            odd_one = next(filterfalse(WRITTEN_WITH[MARKS[chosen]].fullmatch, self.cells))
            raise DataError(f"In column {shorten(self.name)}, {odd_one} has no decimal {chosen}.")
        if chosen in MARKS or len(marks) == 1:
            return MARKS.get(chosen) or next(iter(marks))
        # What is left are ones like 1.234 or 1,234, which read either way.
        if len(theirs := partner.marks) == 1 and separator:
            return next(iter(theirs))
        if symbols & {"$", "£", "USD", "GBP"}:
            return "."
        if separator == ";" and not points:  # spreadsheets use it when the comma is taken
            return ","
        # Nobody writes 1.200 beside 850 to mean 1.2.
        looks_grouped = len(points) < len(self.cells) and any(c.endswith("0") for c in points)
        if not commas and (separator == "," or (separator != ";" and not looks_grouped)):
            return "."
        raise DataError(
            f"Column {shorten(self.name)} is ambiguous: the mark in {(commas or points)[0]} could "
            "separate decimals or thousands.",
            {f"Decimals follow a {name}": ("decimal", name) for name in MARKS},
        )
