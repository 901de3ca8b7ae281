"""Split text into a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import TYPE_CHECKING

import chardet

from .cells import is_value, is_word
from .grid import HEAD, Grid, Row, sampled
from .limits import require_small
from .reading import DataError

if TYPE_CHECKING:
    from _csv import Reader

# Only a column's name can suffer from a wrong guess, and short files invite wild ones.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "spaces": " "}
COMMENT = re.compile(r"\s*#+(\s|$)")
ENOUGH = 2000  # characters of a line, to tell its separator by


def decoded(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)
    if found["encoding"] is None:
        raise DataError("The file is not text or a workbook.")
    return io.TextIOWrapper(io.BytesIO(content), found["encoding"], errors="replace").read()


def read_text(content: bytes, chosen: str, values_needed: int) -> Grid:
    text = decoded(content).rstrip()
    require_small(text.count("\n") + 1, 0)
    lines = text.split("\n")
    if all(COMMENT.match(line) for line in lines if line.strip()):  # as knitr prints a table
        lines = [COMMENT.sub("", line, count=1) for line in lines]
    separator = SEPARATORS.get(chosen) or _likeliest_separator(lines, values_needed)
    # "#", and then a tab, heads a column of row numbers.
    comments = [
        at
        for at, line in enumerate(lines)
        if COMMENT.match(line) and not (separator == "\t" and line.startswith("#\t"))
    ]
    for at in comments:
        lines[at] = COMMENT.sub("", lines[at], count=1).replace('"', "")

    rows, numbers, start = {}, {}, 0
    try:
        reader = _reader(lines, separator)
        for number, row in enumerate(reader, 1):
            require_small(len(lines), len(row))
            if reader.line_num > start + 1:
                _require_one_row(number, lines[start : reader.line_num], separator, values_needed)
            numbers[start], start = number, reader.line_num
            if any(cells := [cell.strip() for cell in row]):
                rows[number] = cells
    except csv.Error as error:
        raise DataError(f'The rows do not form a table: {error}. Is a " not closed?') from None
    if separator == " ":
        _join_labels(rows.values())
    return Grid(rows, {numbers[at] for at in comments if at in numbers}, separator, lines[:HEAD])


def _join_labels(rows: Collection[Row]) -> None:
    """Where rows start with a label, make one cell of a label with spaces, such as New York."""

    def label_length(row: Row) -> int:
        words = sum(1 for _ in takewhile(is_word, row))
        return words if words < len(row) and not any(map(is_word, row[words:])) else 0

    sample = [row for row in sampled([*rows]) if any(map(is_value, row))]
    lengths = Counter(filter(None, map(label_length, sample)))
    if 2 * lengths.total() > len(sample) and len(lengths) > 1:
        usual = min(lengths)
        for row in rows:
            if (extra := label_length(row) - usual) > 0:
                row[: extra + 1] = [" ".join(row[: extra + 1])]


def _reader(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)


def _split(lines: Iterable[str], separator: str) -> list[Row]:
    return [[cell.strip() for cell in next(_reader([line], separator))] for line in lines]


def _likeliest_separator(lines: list[str], values_needed: int) -> str:
    """The one that gives the most rows of one width, and then the most values."""
    sample = [line[:ENOUGH] for line in sampled(lines) if line.strip() and not COMMENT.match(line)]

    def merit(separator: str) -> tuple[float, float]:
        rows = _split(sample, separator)
        values = [sum(map(is_value, row)) for row in rows]
        widths = Counter(
            len(row) for row, n in zip(rows, values, strict=True) if n >= values_needed
        )
        if not widths:
            return 0, 0
        width = widths.most_common(1)[0][0]
        # A separator that splits nothing leaves rows of one width too.
        aligned = sum(len(row) == width for row in rows) if width > 1 else widths[1] + 0.5
        return aligned, sum(values) / sum(bool(cell) for row in rows for cell in row)

    return max(SEPARATORS.values(), key=merit)


def _require_one_row(number: int, lines: list[str], separator: str, values_needed: int) -> None:
    """A note may span lines, but a stray quotation mark makes one cell of several rows."""
    rows = _split((line.replace('"', "") for line in lines[:9]), separator)
    if sum(sum(map(is_value, row)) >= values_needed for row in rows) > 1:
        raise DataError(f'Row {number:,} has a " that is not closed, and hides later rows.')
