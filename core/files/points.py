"""Two columns of a table as numbers, and an account of every row that is not among them."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..refusals import shorten
from ..truth import LARGEST_VALUE
from .codes import suspected_codes
from .columns import Column
from .reading import DataError
from .rows import LeftOut, data_rows, labels_of
from .sheet import Sheet
from .summaries import Candidates, find_summaries


class Points(NamedTuple):
    x: Floats  # days from the start of 1970, if it holds dates
    y: Floats
    rows: Ints  # their numbers in the file
    is_dated: bool
    left_out: LeftOut


def read_points(sheet: Sheet, x: int, y: int) -> Points:
    reading, left_out = sheet.reading, LeftOut()
    numbers = data_rows(sheet, [x, y], left_out)
    first, second = (Column(sheet.names[i], sheet.column(i, numbers)) for i in (x, y))
    if second.is_dated:
        raise DataError(f"Column {shorten(second.name)} holds dates, which can only be x.")
    pairs = (first, second), (second, first)
    values = np.array([one.values(reading, sheet.grid.separator, other) for one, other in pairs])
    if (is_huge := ~(np.abs(values) <= LARGEST_VALUE).all(axis=0)).any():
        number = numbers[is_huge.argmax()]
        message = f"Row {number:,} has a number beyond ±{LARGEST_VALUE:g}."
        raise DataError(message, reading.without(number))
    rows = np.array(numbers, dtype=np.intp)
    is_used, is_kept = np.ones(len(rows), dtype=bool), np.isin(rows, reading.keep)

    def leave_out(reason: str, is_out: Bools) -> None:
        is_out = is_out & is_used & ~is_kept
        left_out.add(reason, rows[is_out].tolist(), is_returnable=True)
        is_used[is_out] = False

    for column, own in [*zip((first, second), values, strict=True)][first.is_dated :]:
        for code in _codes(sheet, column.name, own[~is_kept], rows[~is_kept]):
            leave_out(f"the missing code {code:.12g}", own == code)
    used = rows[is_used].tolist()
    candidates = Candidates(
        values[:, is_used], labels_of(sheet, used, max(x, y)), _gaps(sheet, used)
    )
    for place, reason, is_certain in find_summaries(candidates):
        if not is_certain and used[place] not in reading.keep:
            message = f"Row {used[place]:,} is {reason}, so it may not be data."
            raise DataError(message, reading.either_way(used[place]))
        leave_out(reason, rows == used[place])
    if len(np.unique(values[0, is_used])) < 2:
        raise DataError(
            f"Column {shorten(first.name)} must hold at least 2 distinct values to be x."
        )
    return Points(values[0, is_used], values[1, is_used], rows[is_used], first.is_dated, left_out)


def _codes(sheet: Sheet, name: str, values: Floats, rows: Ints) -> list[float]:
    """Those that were given, and those that are beyond doubt."""
    reading = sheet.reading
    codes = []
    for text in reading.codes:
        with suppress(ValueError):  # a word, which `data_rows` has dealt with
            codes.append(float(text.replace(",", ".")))
    if "none" in map(str.casefold, reading.codes):
        return codes
    for code, is_certain in suspected_codes(values[~np.isin(values, codes)]):
        if not is_certain:
            raise DataError(
                f"Column {shorten(name)} has {code:.12g} in row {rows[values == code][0]:,}, which "
                "stands far apart and may be a code for a missing value.",
                {
                    "It means missing": reading.with_code(f"{code:.12g}"),
                    "It is data": reading.with_code("none"),
                },
            )
        codes.append(code)
    return codes


def _gaps(sheet: Sheet, rows: list[int]) -> set[int]:
    """The places of rows that follow a blank line, unless the file is full of those."""
    present = sheet.grid.rows
    gaps = {
        place
        for place, (before, number) in enumerate(pairwise(rows), 1)
        if number > before + 1 and any(n not in present for n in range(before + 1, number))
    }
    return gaps if len(gaps) <= 2 + len(rows) // 20 else set()


def logarithms(name: str, values: Floats) -> Floats:
    if (count := np.count_nonzero(values <= 0)) > 0:
        raise DataError(
            f"A log scale needs positive numbers, but {shorten(name)} has {count:,} that "
            f"{'is' if count == 1 else 'are'} not, down to {values.min():g}."
        )
    return np.log10(values)
