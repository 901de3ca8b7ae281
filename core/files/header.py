"""Find where a table's titles and header end and its numbers begin."""

import re
from itertools import pairwise
from typing import NamedTuple

from .limits import DataError
from .numbers import NO_NUMBERS, is_missing, is_number

Row = list[str]
SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


class Layout(NamedTuple):
    numeric: list[int]  # the columns that hold mostly numbers
    header: int | None
    start: int  # the first row of data


def find_layout(rows: list[Row]) -> Layout:
    numeric = [i for i, cells in enumerate(zip(*rows, strict=True)) if _mostly_numbers(cells)]
    if len(numeric) < 2:
        raise DataError(NO_NUMBERS)
    cells = [[row[i] for i in numeric] for row in rows]
    numbers = [sum(map(is_number, row)) for row in cells]
    words = [sum(not is_number(c) and not is_missing(c) for c in row) for row in cells]
    paired = [at for at, count in enumerate(numbers) if count >= min(max(numbers), 2)]

    # The header is the last row of words above the numbers. A lone cell up there is a title, and
    # a title may hold numbers too, so look a little past the first of them.
    first, reach = paired[0], paired[min(1, len(paired) - 1)]
    filled = [at for at in range(reach) if sum(map(bool, rows[at])) >= 2 and words[at]]
    wordy = [at for at in filled if not numbers[at] and (at < first or words[at] >= 2)]
    if candidates := wordy or [at for at in filled if at < first]:
        return Layout(numeric, candidates[-1], candidates[-1] + 1)
    if _are_years(cells[first]) and not _are_years(cells[reach]):
        return Layout(numeric, first, first + 1)
    while first and not words[first - 1]:  # rows of data with a value missing
        first -= 1
    return Layout(numeric, None, first)


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    """Judged from the first number down, since a title and a header may stand above it."""
    numbers = [is_number(cell) for cell in cells if not is_missing(cell)]
    return any(numbers) and 2 * sum(numbers) > len(numbers) - numbers.index(True)


def _are_years(cells: Row) -> bool:
    years = [int(cell) for cell in cells if len(cell) == 4 and cell.isdecimal()]
    is_rising = all(earlier < later for earlier, later in pairwise(years))
    return len(years) == len(cells) and is_rising and years[0] >= 1800 and years[-1] <= 2100


def require_no_summary(number: int, row: Row) -> None:
    """A last row of totals would pass for one more observation."""
    if label := next((cell for cell in row if SUMMARY.fullmatch(cell.strip())), None):
        raise DataError(
            f"Row {number} is labelled {label.strip()!r}, so it is not data. Delete it."
        )
