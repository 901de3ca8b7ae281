"""Find where a table stands among titles, comments and other tables, and name its columns."""

import re
from collections import Counter
from itertools import compress, count, islice

from .cells import is_missing, is_number, is_value, is_word
from .grid import HEAD, Grid, Row, sampled

MOST_TELLING = 12  # columns of values; more tell nothing new about where a table stands
UNIT = re.compile(
    r"[(\[<].*[)\]>]|in \S{1,3}|\S{0,4}[%°µμ²³/$€£]\S{0,4}|units?|deg ?[CF]|dB|USD|EUR|percent"
    r"|pp[mb]v?|mph|rpm"
    r"|[kMGcmnud]?(?:g|m|s|l|L|V|A|W|J|N|Nm|Pa|Hz|M|mol|K|bar|Wh)|(?:sec|min|h|hr|yr|lb|oz|ft|deg)s?"
    r"|(?:second|minute|hour|day|week|month|year|met(?:er|re)|gram|degree|dollar|thousand|million)s"
)


def value_columns(grid: Grid, values_needed: int) -> list[int]:
    """Where the commonest kind of row holds its values. Empty if no row has enough."""
    rows = (grid.rows[number] for number in sampled([*grid.rows]) if number not in grid.comments)
    places = (tuple(islice(compress(count(), map(is_value, row)), MOST_TELLING)) for row in rows)
    kinds = Counter(kind for kind in places if len(kind) >= values_needed)
    return list(max(kinds, key=lambda kind: (kinds[kind], len(kind)), default=()))


def cells_at(row: Row, columns: list[int]) -> Row:
    return [row[i] if i < len(row) else "" for i in columns]


def holds_data(row: Row, columns: list[int]) -> bool:
    cells = cells_at(row, columns)
    return sum(map(is_value, cells)) > sum(map(is_word, cells))


def find_header(grid: Grid, columns: list[int]) -> list[int]:
    """The rows of words above the longest run of data, the likeliest names first."""
    best: list[int] = []
    above: list[int] = []
    run = longest = last_data = 0
    for number in [*grid.rows][:HEAD]:
        row, is_comment = grid.rows[number], number in grid.comments
        cells = cells_at(row, columns)
        values, words = sum(map(is_value, cells)), sum(map(is_word, cells))
        if _is_heading(grid, row, cells, is_first=not (above or run)):
            is_repeat = any(is_same(row, grid.rows[earlier]) for earlier in above)
            # Amid data, a row of words is only a note, unless a gap sets it off.
            is_set_off = last_data < number - 1 and (run < 2 or words == len(columns))
            starts_table = is_set_off or run < (
                2 if filled_width(row) == len(columns) or not above else 1
            )
            is_outranked = is_comment and bool(run or set(above) - grid.comments)
            if starts_table and not is_repeat and not is_outranked:
                above, run = [number, *above * (not run)], 0
        elif values > words and not is_comment:
            run, last_data = run + 1, number
            if run > longest:
                best, longest = above, run
    return _names_first(grid, best, columns) if best else _numbers_as_names(grid, columns)


def is_same(row: Row, other: Row) -> bool:
    return "|".join(row).casefold().rstrip("|") == "|".join(other).casefold().rstrip("|")


def _is_heading(grid: Grid, row: Row, cells: Row, is_first: bool) -> bool:
    """`cells` stand over the values. Only the first heading may hold numbers, or say one thing."""
    words = [cell for cell in cells if is_word(cell)]
    is_title = len(cells) > 1 and bool(row[0]) and sum(map(bool, row)) < 2
    if not words or is_title or (grid.separator == " " and len(row) < len(cells) - 1):
        return False
    is_numeric = any(
        is_value(cell) or 2 * sum(map(str.isdigit, cell)) > len(cell) + 1 for cell in cells
    )
    is_one_remark = len(words) > 1 and len(set(words)) == 1  # such as absent, absent
    return is_first or not (is_one_remark or (is_numeric and len(words) < max(2, len(cells))))


def _names_first(grid: Grid, above: list[int], columns: list[int]) -> list[int]:
    """The row nearest the data names it, unless that holds units and has a full row right above."""
    if len(above) > 1:
        lower, upper = (cells_at(grid.rows[number], columns) for number in above[:2])
        units = [cell for cell in lower if UNIT.fullmatch(cell) or is_missing(cell)]
        if len(units) < len(lower):  # then a single letter is more likely a name
            units = [cell for cell in units if not (len(cell) == 1 and cell.isalpha())]
        spacing = min(number for number in grid.rows if number > above[0]) - above[0]
        is_adjacent = above[0] - above[1] <= spacing
        is_alike = (above[0] in grid.comments) == (above[1] in grid.comments)
        if 2 * len(units) >= len(lower) and all(upper[1:]) and is_adjacent and is_alike:
            return [above[1], above[0], *above[2:]]
    return above


def _numbers_as_names(grid: Grid, columns: list[int]) -> list[int]:
    """Years can be names, and so can the 0, 1, 2 that pandas writes, if no other row is alike."""

    def could_be_names(number: int) -> bool:
        row = grid.rows[number]
        cells = cells_at(row, columns)
        are_years = all(re.fullmatch(r"(1[89]|20)\d\d", cell) for cell in cells)
        is_counting = len(row) > 2 and row == ["", *map(str, range(len(row) - 1))]
        return is_counting or (are_years and len(set(cells)) == len(cells) > 1)

    first = [n for n in [*grid.rows][:HEAD] if any(map(is_value, cells_at(grid.rows[n], columns)))]
    return first[:1] if first and [*filter(could_be_names, first[:3])] == first[:1] else []


def names_over(grid: Grid, header: int, data: list[Row]) -> Row:
    """The header's cells, each moved over its own column. Empty if that cannot be told."""
    names = grid.rows.get(header, [])[:]
    if not (names and grid.separator and data):
        return names
    names[0] = names[0].lstrip("#") or names[0]
    width = Counter(map(filled_width, data)).most_common(1)[0][0]
    if grid.separator == " " and len(names) > width:
        if names[0].endswith(":") or is_missing(names[0]):  # as in "Data:  y  x"
            del names[0]
        if len(names) > width and header <= len(grid.head):  # the names hold spaces
            names = re.split(r"\s{2,}|\t", grid.head[header - 1].strip())
        return names if len(names) == width else []
    if len(names) == width - 1 and _has_row_names(data, width, grid.separator):
        return ["", *names]
    # Spaces split a last column of labels into any number of cells, but nothing else.
    is_short = grid.separator == " " and len(names) < width
    return [] if is_short and not is_word(cells_at(data[0], [len(names) - 1])[0]) else names


def filled_width(row: Row) -> int:
    return next((i + 1 for i in range(len(row) - 1, -1, -1) if row[i]), 0)


def _has_row_names(data: list[Row], width: int, separator: str) -> bool:
    """R writes one for each row, and none in the header. Commas within numbers look much alike."""
    firsts = [row[0] for row in data]
    if len(set(firsts)) < len(firsts) or any(len(row) != width for row in data):
        return False
    if not all(map(str.isdecimal, firsts)):
        return all(map(is_word, firsts))
    if separator != ",":
        return not is_word(data[0][-1]) or firsts[0] == "1"
    joined = ([",".join(row[i : i + 2]) for row in data] for i in range(1, width - 1))
    is_split = any(all(map(is_number, cells)) for cells in joined)
    return not is_split and (firsts[0] == "1" or not is_word(data[0][-1]))
