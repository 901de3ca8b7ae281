"""Read an xlsx workbook into a grid of cells. pandas does the reading."""

import io
import re
import zipfile
import zlib

import pandas as pd
from python_calamine import CalamineError, SheetVisibleEnum

from .limits import MOST_UNPACKED_BYTES, DataError, require_small
from .numbers import NO_NUMBERS
from .text import sampled, share_of_numbers

# A cell that is not empty, with its column letters and row number if it states them.
FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c\b(?:[^<>]{0,200}?\br\s*=\s*["']([A-Za-z]+)(\d+))?[^<>]*(?<!/)>"""
)
ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]{0,200}?\br\s*=\s*["'](\d+))?""")


def read_workbook(content: bytes) -> tuple[pd.DataFrame, str]:
    """The longest visible sheet of numbers as text, and its name if there are others."""
    try:
        _require_small(zipfile.ZipFile(io.BytesIO(content)))
        with pd.ExcelFile(io.BytesIO(content), engine="calamine") as book:
            sheets = book.book.sheets_metadata
            names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            grids = pd.read_excel(book, names, header=None, dtype=str, na_filter=False)
    except DataError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        CalamineError,
        RuntimeError,
        KeyError,
        ValueError,
        EOFError,
    ):
        raise DataError("The file is damaged, or is not an xlsx workbook.") from None
    for name, grid in sorted(grids.items(), key=lambda sheet: -len(sheet[1])):
        cells = grid.fillna("").astype(object)
        if share_of_numbers(cells.iloc[sampled(len(cells))].to_numpy().tolist()):
            return cells, str(name) if len(grids) > 1 else ""
    raise DataError(NO_NUMBERS)


def _require_small(archive: zipfile.ZipFile) -> None:
    """The reader fills in each sheet's whole rectangle, so one far cell could use all memory."""
    archive.getinfo("xl/workbook.xml")
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise DataError(
            f"The workbook unpacks to more than {MOST_UNPACKED_BYTES >> 20} MB, which is the limit."
        )
    cells = 0
    for member in archive.infolist():
        if b"sheetData" in (xml := archive.read(member)):
            rows, columns = _extent(xml)
            require_small(rows, columns, cells)
            cells += rows * columns


def _extent(xml: bytes) -> tuple[int, int]:
    """At least as many rows and columns as the sheet spans."""
    letters, rows = set(), 0
    for cell in FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        if cell[2] and (row := int(cell[2][:12])) > rows:
            require_small(rows := row, 0)
    columns = max((_column_number(name[:9]) for name in letters if name), default=0)
    if None in letters:  # such a cell follows the one before, in a row that may do the same
        _, *parts = ROW.split(xml)
        stated = [int(number[:12]) for number in parts[::2] if number]
        rows = max([rows, *stated]) + len(parts) // 2 - len(stated)
        columns += max((row.count(b"<") for row in parts[1::2]), default=xml.count(b"<"))
    return rows, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
