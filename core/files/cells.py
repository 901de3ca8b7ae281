"""Turn a file's bytes into a grid of text cells. pandas does the reading."""

import csv
import io
import re
import zipfile
import zlib
from itertools import islice
from typing import NamedTuple

import pandas as pd
from charset_normalizer import from_bytes
from python_calamine import CalamineError

from .limits import MOST_UNPACKED_BYTES, DataError, require_few_bytes, require_small
from .numbers import is_number

SEPARATORS = "\t;|, "
HEAD = 200  # rows that are looked at to learn the layout


class Cells(NamedTuple):
    grid: pd.DataFrame  # of text; its index counts rows from 0
    separator: str = ""
    sheet: str = ""  # which one was read, if the workbook has several


def read_cells(content: bytes) -> Cells:
    require_few_bytes(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise DataError("This is an old .xls or a protected workbook. Save it as .xlsx or CSV.")
    return _workbook(content) if content.startswith(b"PK\x03\x04") else _delimited(content)


def decode(content: bytes) -> str:
    if (reading := from_bytes(content).best()) is None:
        raise DataError("The file is not text or an xlsx workbook.")
    return str(reading).removeprefix("\ufeff")


def _delimited(content: bytes) -> Cells:
    text = io.StringIO(decode(content), newline=None).read().rstrip()
    lines = [line.strip(" ") for line in islice(filter(str.strip, io.StringIO(text)), HEAD)]
    try:
        heads = {s: list(csv.reader(lines, delimiter=s, skipinitialspace=True)) for s in SEPARATORS}
        separator = max(heads, key=lambda separator: _plausibility(heads[separator]))
        if not _plausibility(heads[separator])[0]:
            raise DataError("The file has no two columns of numbers.")
        width = max(map(len, heads[separator])) + 1  # a row may end with a separator
        require_small(text.count("\n") + 1, width - 1)
        grid = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            names=range(width),
            dtype=str,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    except (csv.Error, pd.errors.ParserError) as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise DataError(f"The rows do not form a table: {cause}.") from None
    return Cells(grid, separator)


def _plausibility(rows: list[list[str]]) -> tuple[bool, float]:
    """Whether rows hold two numbers when split this way, and the share of numbers among cells."""
    counts = [sum(is_number(cell.strip()) for cell in row) for row in rows]
    paired = sum(count for count in counts if count >= 2)
    return paired > 0, paired / max(1, sum(bool(cell) for row in rows for cell in row))


def _workbook(content: bytes) -> Cells:
    try:
        _require_small_workbook(zipfile.ZipFile(io.BytesIO(content)))
        with pd.ExcelFile(io.BytesIO(content), engine="calamine") as book:
            for name in book.sheet_names:
                grid = book.parse(name, header=None, dtype=str, na_filter=False).fillna("")
                if _plausibility(grid.head(HEAD).to_numpy().tolist())[0]:
                    return Cells(grid, sheet=str(name) if len(book.sheet_names) > 1 else "")
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError, KeyError):
        raise DataError("The file is damaged, or is not an xlsx workbook.") from None
    raise DataError("No sheet of the workbook has two columns of numbers.")


def _require_small_workbook(archive: zipfile.ZipFile) -> None:
    """The reader fills in a sheet's whole rectangle, so one far cell could exhaust the memory."""
    archive.getinfo("xl/workbook.xml")
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise DataError(
            f"The workbook unpacks to more than {MOST_UNPACKED_BYTES >> 20} MB, which is the limit."
        )
    for member in archive.infolist():
        xml = archive.read(member)
        if b"sheetData" not in xml:
            continue
        rows = re.split(rb"<(?:\w+:)?row\b", xml)[1:]
        require_small(len(rows), 0)
        last_row = max(map(int, re.findall(rb"""r\s*=\s*["'][A-Za-z]*(\d{1,9})""", xml)), default=0)
        letters = set(re.findall(rb"""r\s*=\s*["']([A-Za-z]{1,9})\d""", xml))
        # A cell need not state its place, but a row is no wider than its count of cells allows.
        widest = max((row.count(b"<") // 4 for row in rows[:-1]), default=0)
        last_column = max((_column_number(name) for name in letters), default=widest)
        require_small(max(last_row, len(rows)), max(last_column, widest // 2))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
