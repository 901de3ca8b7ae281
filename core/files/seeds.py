"""Read a list of seeds: one column of seeds, or a table with a column called seed."""

import re
from typing import Any

from ..refusals import SettingError
from ..settings import Settings
from .reading import DataError, Reading
from .rows import TEXT, LeftOut, data_rows, labels_of
from .sheet import Sheet, read_sheet
from .summaries import PLAIN_LABEL

NAMES = {"seed", "seeds"}


def read_seeds(
    content: bytes, reading: Reading | None = None, column: str | None = None
) -> tuple[list[int], LeftOut]:
    sheet, left_out = read_sheet(content, reading, values_needed=1), LeftOut()
    if sheet.reading.header is None and (header := _row_naming_seeds(sheet)) != sheet.header:
        sheet = read_sheet(content, sheet.reading.replace(header=header), values_needed=1)
    index = _seed_column(sheet) if column is None else sheet.find(column)
    if len(sheet.names) == 1 and sheet.reading.header is None and sheet.header:
        remedy = {"It is the heading": ("header", sheet.header)}
        _require_no_seed(sheet.names[0], sheet.header, remedy)
    rows, seeds = data_rows(sheet, [index], left_out), []
    for number in left_out.rows.get(TEXT, ()):
        _require_no_seed(sheet.column(index, [number])[0], number, sheet.reading.without(number))
    labels = labels_of(sheet, rows, index)
    for place, (number, cell) in enumerate(zip(rows, sheet.column(index, rows), strict=True)):
        found = PLAIN_LABEL.fullmatch(labels.get(place, ""))
        if found and number not in sheet.reading.keep:
            left_out.add(f"labelled {found[0]!r}", [number], is_returnable=True)
            continue
        seeds.append(seed_in(cell, number, sheet.reading))
    if not seeds:
        raise DataError("The file holds no seeds.")
    return seeds, left_out


def seed_in(cell: str, row: int, reading: Reading) -> int:
    try:
        return int(Settings.checked("seed", cell))
    except SettingError as error:
        raise DataError(f"Row {row:,}: {error}", reading.without(row)) from None


def _row_naming_seeds(sheet: Sheet) -> int:
    """A first student with a word for a seed would otherwise pass for the header."""
    above = ((number, row) for number, row in sheet.grid.rows.items() if number <= sheet.header)
    naming = [number for number, row in above if not NAMES.isdisjoint(map(str.casefold, row))]
    return naming[-1] if naming else sheet.header


def _seed_column(sheet: Sheet) -> int:
    named = [i for i, name in enumerate(sheet.names) if name.casefold() in NAMES]
    if len(found := named or sheet.numeric) > 1:
        raise DataError(
            "Several columns could hold the seeds. Call just one of them seed.",
            {f"Use {sheet.names[i]}": ("column", i + 1) for i in found[:5]},
        )
    return found[0]


def _require_no_seed(cell: str, number: int, remedies: dict[str, tuple[str, Any]]) -> None:
    """A mistyped seed must not pass for a heading or a note."""
    if re.fullmatch(r"\S*\d\S*", cell):
        raise DataError(f"Row {number:,} has {cell!r}, which is no seed.", remedies)
