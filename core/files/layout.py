"""Find where a table stands among titles, comments and other tables, and name its columns."""

import re
from collections import Counter
from itertools import compress, count, islice, pairwise

from .cells import is_missing, is_value, is_word
from .grid import HEAD, Grid, Row, sampled

MOST_TELLING = 12  # columns of values; more tell nothing new about where a table stands
UNIT = re.compile(
    r"[(\[].*[)\]]|.*[%°µμ²³/$€£].*|units?|[kMGcmnud]?(?:g|m|s|l|L|V|A|W|J|N|Pa|Hz|M|mol|K|bar|Wh)"
    r"|(?:sec|min|h|hr|hour|day|week|month|yr|year|count|lb|oz|in|ft|mi|deg|dollar)s?|pp[mb]v?|mph"
    r"|deg ?[CF]|dB|USD|EUR|percent"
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
        if _is_heading(grid, row, columns, words) and (not values or not (above or run)):
            is_repeat = any(row == grid.rows[earlier] for earlier in above)
            # Amid data, a row of words is only a note, unless a gap sets it off.
            starts_table = run < 2 or (last_data < number - 1 and words == len(columns))
            is_outranked = is_comment and bool(run or set(above) - grid.comments)
            if starts_table and not is_repeat and not is_outranked:
                above, run = [number, *above * (not run)], 0
        elif values > words and not is_comment:
            run, last_data = run + 1, number
            if run > longest:
                best, longest = above, run
    return _names_first(grid, best, columns) if best else _years(grid, columns)


def _is_heading(grid: Grid, row: Row, columns: list[int], words: int) -> bool:
    """A lone first cell is a title, and so are a few words over many columns."""
    if grid.separator == " " and len(row) < len(columns) - 1:
        return False
    return words > 0 and (len(columns) == 1 or not row[0] or sum(map(bool, row)) >= 2)


def _names_first(grid: Grid, above: list[int], columns: list[int]) -> list[int]:
    if len(above) > 1:
        lower, upper = (cells_at(grid.rows[number], columns) for number in above[:2])
        units = sum(bool(UNIT.fullmatch(cell)) or is_missing(cell) for cell in lower)
        if 2 * units >= len(lower) and all(upper[1:]) and above[0] - above[1] <= 2:
            return [above[1], above[0], *above[2:]]
    return above


def _years(grid: Grid, columns: list[int]) -> list[int]:
    """Years can be names, when no other row looks like them."""

    def are_years(number: int) -> bool:
        cells = cells_at(grid.rows[number], columns)
        years = [int(cell) for cell in cells if re.fullmatch(r"(1[89]|20)\d\d", cell)]
        return len(years) == len(cells) > 1 and all(a < b for a, b in pairwise(years))

    first = [n for n in [*grid.rows][:HEAD] if any(map(is_value, cells_at(grid.rows[n], columns)))]
    return first[:1] if first and [*filter(are_years, first[:3])] == first[:1] else []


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
    if len(names) == width - 1 and _has_row_names(data, width):
        return ["", *names]
    # Spaces split a last column of labels into any number of cells, but nothing else.
    is_short = grid.separator == " " and len(names) < width
    return [] if is_short and not is_word(cells_at(data[0], [len(names) - 1])[0]) else names


def filled_width(row: Row) -> int:
    return next((i + 1 for i in range(len(row) - 1, -1, -1) if row[i]), 0)


def _has_row_names(data: list[Row], width: int) -> bool:
    """R writes one for each row, and none in the header. Unquoted commas look much the same."""
    firsts = [row[0] for row in data[:HEAD]]
    if len(set(firsts)) < len(firsts) or any(len(row) != width for row in data):
        return False
    if all(map(is_word, firsts)) or firsts == [str(i + 1) for i in range(len(firsts))]:
        return True
    return all(map(str.isdecimal, firsts)) and any("." in "".join(row[1:-1]) for row in data)
