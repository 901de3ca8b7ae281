"""Sort a table's rows into data and the rest, by what the chosen columns hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..refusals import shorten
from .cells import WRITTEN_WITH, is_value, is_word
from .dates import DATE
from .layout import cells_at, filled_width, is_same
from .limits import MOST_ROWS, too_many_rows
from .reading import DataError
from .sheet import Sheet
from .summaries import may_label_summary

MOST_LABEL_COLUMNS = 4
TEXT, COMMENT, BY_CHOICE = "text, not data", "a comment", "by choice"


@dataclass
class LeftOut:
    """Row numbers by the reason."""

    rows: dict[str, list[int]] = field(default_factory=dict)
    returnable: set[int] = field(default_factory=set)  # those that hold numbers

    def add(self, reason: str, numbers: Iterable[int], is_returnable: bool = False) -> None:
        if numbers := list(numbers):
            self.rows.setdefault(reason, []).extend(numbers)
            self.returnable.update(numbers * is_returnable)


def row_ranges(numbers: Sequence[int], most: int = 6) -> str:
    """Such as "rows 1–4, 9", for rising numbers."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    shown = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs[:most]]
    rest = f" and {sum(map(len, runs[most:])):,} more" * (len(runs) > most)
    return f"row{'s' * (len(numbers) > 1)} {', '.join(shown)}{rest}"


def data_rows(sheet: Sheet, columns: list[int], left_out: LeftOut) -> list[int]:
    """Those with a value in each of the columns. A row that may be damaged data is refused."""
    grid, reading = sheet.grid, sheet.reading
    left_out.add("above the header", (number for number in grid.rows if number < sheet.header))
    left_out.add(COMMENT, (number for number in sheet.body if number in grid.comments))
    left_out.add(BY_CHOICE, (n for n in sheet.body if n in reading.drop), is_returnable=True)
    skipped = {*grid.comments, *reading.drop}
    body = [number for number in sheet.body if number not in skipped]
    odd = {n for column in columns for n in _without_values(sheet, column, body)}
    whole = [number for number in body if number not in odd]
    first, last = (whole[0], whole[-1]) if whole else (0, 0)

    for number in sorted(odd):
        if first < number < last and _starts_another_table(sheet, number, columns):
            left_out.add("another table", (n for n in body if n >= number))
            left_out.returnable.add(number)
            whole = [n for n in whole if n < number]
            break
        left_out.add(_why_not_data(sheet, number, columns, first, last), [number])
    if len(whole) > MOST_ROWS:
        raise too_many_rows()
    for number in whole:
        if len(grid.rows[number]) != sheet.width:
            _require_aligned(sheet, number)
    return whole


def labels_of(sheet: Sheet, rows: list[int], before: int) -> dict[int, str]:
    """By their place among the rows, the labels that a summary might have, left of a column."""
    labels: dict[int, str] = {}
    for column in [i for i in range(before) if i not in sheet.numeric][:MOST_LABEL_COLUMNS]:
        cells = sheet.column(column, rows)
        if found := set(filter(may_label_summary, set(cells))):
            labels |= {place: cell for place, cell in enumerate(cells) if cell in found}
    return labels


def _without_values(sheet: Sheet, column: int, rows: list[int]) -> list[int]:
    cells = sheet.column(column, rows)
    is_dated = 2 * sum(bool(DATE.fullmatch(cell)) for cell in cells[:99]) > sum(
        map(is_value, cells[:99])
    )
    odd = set(cells)
    for pattern in [DATE] if is_dated else WRITTEN_WITH.values():
        odd = {cell for cell in odd if not pattern.fullmatch(cell)}
    return [number for number, cell in zip(rows, cells, strict=True) if cell in odd]


def _starts_another_table(sheet: Sheet, number: int, columns: list[int]) -> bool:
    """Other names after a gap or a title. Keeping that row takes in all that follows it."""
    rows = sheet.grid.rows
    if number in sheet.reading.keep or len(columns) < 2 or number + 1 not in rows:
        return False
    row, cells = rows[number], cells_at(rows[number], columns)
    if not all(map(is_word, cells)) or is_same(row, rows.get(sheet.header, [])):
        return False
    if filled_width(rows.get(number - 1, [])) <= 1:
        return True
    if len(set(cells)) > 1 and len(sheet.numeric) == len(row) and all(map(is_word, row)):
        remedies = {"It is the header": ("header", number)} | sheet.reading.without(number)
        raise DataError(f"Row {number:,} looks like a second header amid the numbers.", remedies)
    return False


def _is_note(sheet: Sheet, number: int, first: int, last: int) -> bool:
    """Whether a row above or below the data is a sentence, even if it holds a number."""
    row, rows = sheet.grid.rows[number], sheet.grid.rows
    if first < number < last or not any(map(is_word, row)):
        return False
    is_set_off = number > last and any(n not in rows for n in range(last + 1, number))
    is_ragged = sheet.grid.separator == " " and len(row) != sheet.width and not is_value(row[-1])
    return is_set_off or is_ragged or (is_word(row[0]) and ": " in row[0])


def _why_not_data(sheet: Sheet, number: int, columns: list[int], first: int, last: int) -> str:
    row, reading = sheet.grid.rows[number], sheet.reading
    codes = {code.casefold() for code in reading.codes}
    cells = dict(zip(columns, cells_at(row, columns), strict=True))
    words = {i: c for i, c in cells.items() if is_word(c) and c.casefold() not in codes}
    is_valueless = not any(map(is_value, cells_at(row, sheet.numeric)))
    if not is_valueless and (label := next(filter(may_label_summary, row[: columns[0] + 1]), None)):
        return f"labelled {shorten(label)}"
    if row[0].startswith("#") and 0 in words:
        return COMMENT
    if (words and is_valueless) or _is_note(sheet, number, first, last):
        return TEXT
    if not words and not all(map(is_value, cells.values())):
        if not is_valueless:
            _require_aligned(sheet, number)
        return "a missing value"
    column, cell = next(iter(words.items()), None) or (columns[0], cells[columns[0]])
    remedies = reading.without(number)
    if words:
        remedies[f"{shorten(cell)} means missing"] = reading.with_code(cell)
    raise DataError(
        f"Column {shorten(sheet.names[column])} has {shorten(cell)} in row {number:,}, which is "
        f"{'not a number' if words else 'unlike its other values'}.",
        remedies,
    )


def _require_aligned(sheet: Sheet, number: int) -> None:
    """A row of another width may have its values under the wrong names."""
    filled, separator = filled_width(sheet.grid.rows[number]), sheet.grid.separator
    ends_in_words = separator == " " and (sheet.width - 1 not in sheet.numeric or not sheet.header)
    if (
        separator
        and filled > sheet.width
        and not (ends_in_words and _ends_in_a_word(sheet, number))
    ):
        advice = " If its numbers hold commas, save it as xlsx." * (separator == ",")
        problem = f"has more cells than the header has names.{advice}"
    elif separator == " " and filled <= sheet.numeric[-1]:
        problem = f"has fewer than {sheet.width} cells, and spaces do not show which is missing."
    else:
        return
    raise DataError(f"Row {number:,} {problem}", sheet.reading.without(number))


def _ends_in_a_word(sheet: Sheet, number: int) -> bool:
    """Whether what follows the last number is a label, which may well hold spaces."""
    return is_word(cells_at(sheet.grid.rows[number], [sheet.numeric[-1] + 1])[0])
