"""Read a class list: one row a student, with any columns."""

import re
from collections import Counter
from typing import NamedTuple

from ..refusals import shorten
from .cells import is_word
from .grid import Grid, Row
from .layout import cells_at, filled_width
from .reading import DataError, Reading
from .rows import BY_CHOICE, COMMENT, LeftOut, row_ranges
from .seeds import NAMES as SEEDS
from .seeds import seed_in
from .sheet import read_grid, require_header
from .summaries import PLAIN_LABEL
from .text import SEPARATORS, read_text

PERSON = r"(students?|pupils?|participants?|candidates?|[ée]tudiante?s?|estudiantes?|studierende)"
ID = rf"(sis )?(({PERSON}|user|net|login|person|exam) ?)?id( number| no)?|{PERSON} (number|no|nr)"
ID += r"|(matri|registration|enrol|roll)[\w ]*"
LOGIN = r"login|user ?name|(\w+ )?e ?mail( address)?"
NAME = rf"((full|first|last|given|family|{PERSON}) )?(sur|fore|first|last|vor|nach)?names?"
NAME += rf"|{PERSON}|(pré)?nom|nombre|apellidos?"
HEADING = re.compile("|".join([ID, LOGIN, NAME, *SEEDS]))
NO_STUDENT = re.compile("points possible|")  # as under the header of a Canvas gradebook
TITLE_ROWS = 10  # that may stand above the header
NEVER = 10**6  # values that no line has


class Student(NamedTuple):
    id: str
    cells: Row
    seed: int | None  # if the roster gives one


class Roster(NamedTuple):
    columns: list[str]
    students: list[Student]
    told_apart_by: list[str]
    left_out: LeftOut
    has_header: bool


def read_roster(content: bytes, reading: Reading | None = None) -> Roster:
    reading, left_out = reading or Reading(), LeftOut()
    grid = read_grid(content, reading, lambda: _text(content, reading))
    header = _header(grid) if reading.header is None else reading.header
    require_header(header, grid, reading)
    if not (rows := _student_rows(grid, header, reading, left_out)):
        raise DataError("The roster holds no students.")
    given = grid.rows.get(header, [])
    places = range(max(map(filled_width, [given, *rows.values()])))
    headings = cells_at(given, [*places])
    rows = {number: cells_at(row, [*places]) for number, row in rows.items()}
    seeds = [at for at in places if _plain(headings[at]) in SEEDS][:1]
    used = [at for at in places if headings[at] or any(row[at] for row in rows.values())]
    names = [heading or f"column {at + 1}" for at, heading in enumerate(headings)]
    ids, told_apart_by = _identified(_ways_to_identify(headings, rows), rows, left_out)
    _require_distinct(ids, reading)
    students = [
        Student(
            ids[number],
            [row[at] for at in used if at not in seeds],
            seed_in(row[seeds[0]], number, reading) if seeds and row[seeds[0]] else None,
        )
        for number, row in rows.items()
        if number in ids
    ]
    columns = [names[at] for at in used if at not in seeds]
    return Roster(columns, students, [names[at] for at in told_apart_by], left_out, bool(header))


def _text(content: bytes, reading: Reading) -> Grid:
    names = [name for name in SEPARATORS if name != "spaces"]  # those are within people's names
    tried = names if reading.separator == "auto" else [reading.separator]
    grid = max((read_text(content, name, NEVER) for name in tried), key=_merit)
    width = _usual_width(grid)
    for number, row in grid.rows.items():
        later_lines = (line for cell in row for line in cell.split("\n")[1:])
        if any(line.count(grid.separator) >= width - 1 for line in later_lines):
            raise DataError(f'Row {number:,} has a " that is not closed, and hides later rows.')
    return grid


def _merit(grid: Grid) -> tuple[int, bool]:
    """Under the heading Name, a comma stands within "Curie, Marie", and separates nothing."""
    header = grid.rows.get(_named_header(grid), [])
    splits = _usual_width(grid) > 1
    return _headings_in(header), splits == (len(header) != 1)


def _usual_width(grid: Grid) -> int:
    return next(iter(Counter(map(len, grid.rows.values())).most_common(1)), (1, 0))[0]


def _plain(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.casefold()))


def _headings_in(row: Row) -> int:
    if any("@" in cell for cell in row):  # a student's, whose role may well be "Student"
        return 0
    is_whole = re.compile(r"[^,;|\t]*").fullmatch
    return sum(bool(is_whole(cell) and HEADING.fullmatch(_plain(cell))) for cell in row)


def _named_header(grid: Grid) -> int:
    counts = {number: _headings_in(grid.rows[number]) for number in [*grid.rows][:TITLE_ROWS]}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else 0


def _header(grid: Grid) -> int:
    """Headings that are not known stand out by lacking the digits or the @ of their column."""
    if named := _named_header(grid):
        return named
    first, *others = [number for number in grid.rows if number not in grid.comments] or [0]
    is_coded = re.compile(r"[\d@]").search
    for at, cell in enumerate(grid.rows.get(first, [])):
        below = [cells_at(grid.rows[number], [at])[0] for number in others]
        if below and not is_coded(cell) and all(map(is_coded, below)):
            return first
    return 0


def _student_rows(grid: Grid, header: int, reading: Reading, left_out: LeftOut) -> dict[int, Row]:
    rows = {}
    for number, row in grid.rows.items():
        words = [cell for cell in row if is_word(cell)]
        if number < header:
            left_out.add("above the header", [number])
        elif number == header or number in reading.keep:
            rows[number] = row
        elif number in reading.drop:
            left_out.add(BY_CHOICE, [number])
        elif number in grid.comments:
            left_out.add(COMMENT, [number], is_returnable=True)
        elif row == grid.rows.get(header):
            left_out.add("the header again", [number])
        elif len(words) == 1 and PLAIN_LABEL.fullmatch(words[0]):
            left_out.add(f"labelled {words[0]!r}", [number], is_returnable=True)
        else:
            rows[number] = row
    rows.pop(header, None)
    return rows


def _ways_to_identify(headings: Row, rows: dict[int, Row]) -> list[list[int]]:
    """Groups of columns, the best first. Marks and row numbers change, so they identify nobody."""

    def called(pattern: str) -> list[int]:
        return [at for at, heading in enumerate(headings) if re.fullmatch(pattern, _plain(heading))]

    if ways := [*filter(None, [*([at] for at in called(ID) + called(LOGIN)), called(NAME)])]:
        return ways
    is_counted = [row[0] for row in rows.values()] == [str(at + 1) for at in range(len(rows))]
    return [[at] for at in range(is_counted and len(headings) > 1, len(headings))][:1]


def _identified(
    ways: list[list[int]], rows: dict[int, Row], left_out: LeftOut
) -> tuple[dict[int, str], list[int]]:
    """Each row's id, whatever the other rows hold; and the columns that the ids came from."""
    ids: dict[int, str] = {}
    used: set[int] = set()
    for number, row in rows.items():
        found = ((" ".join(filter(None, (row[at] for at in way))), way) for way in ways)
        name, way = next((each for each in found if each[0]), ("", []))
        if NO_STUDENT.fullmatch(_plain(name)):
            left_out.add("no student is named", [number])
        else:
            ids[number], used = name, used | {*way}
    if not ids:
        raise DataError("The roster holds no students.")
    return ids, sorted(used)


def _require_distinct(ids: dict[int, str], reading: Reading) -> None:
    twice = Counter(ids.values()).most_common(1)[0][0]
    if len(numbers := [number for number in ids if ids[number] == twice]) > 1:
        raise DataError(
            f"The roster has {shorten(twice)} more than once, in {row_ranges(numbers)}. "
            "Remove the copy, or add a column called ID.",
            reading.without(numbers[-1]),
        )
