"""Print one sheet of the workbook on standard input, as JSON. workbook.py runs this file."""

import json
import re
import sys
from io import BytesIO

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

LONGEST_CELL = 200  # characters; a longer one is a note, of which nothing is needed


def main(wanted: str, most_cells: int) -> dict[str, object]:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    except PasswordError:
        return {"refusal": "The workbook has a password. Save it without one."}
    usual = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    names = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == usual]
    if wanted and wanted not in names:
        if not (wanted.isdecimal() and 1 <= int(wanted) <= len(names)):
            return {"refusal": f"No sheet is called {wanted!r}. They are {', '.join(names)}."}
        wanted = names[int(wanted) - 1]
    candidates = [wanted] if wanted else names
    sheet = max(
        (book.get_sheet_by_name(n, load_merged_cells=False) for n in candidates), key=_merit
    )
    last_row, last_column = sheet.end or (-1, -1)
    found: dict[str, object] = {"sheet": sheet.name, "sheets": names, "rows": []}
    found["size"] = last_row + 1, last_column + 1
    if (last_row + 1) * (last_column + 1) > most_cells or not sheet.start:
        return found
    rows, margin = [], [""] * sheet.start[1]
    try:
        for row in sheet.iter_rows(preserve_errors=True):
            rows.append([*margin, *map(_text, row)])
    except OverflowError:
        return {
            "refusal": f"Row {len(rows) + 1} holds a duration too long to read. Clear that cell."
        }
    return found | {"rows": rows}


def _merit(sheet: CalamineSheet) -> tuple[int, int]:
    """Numbers side by side count most, and then length."""
    try:
        rows = sheet.to_python(nrows=300)
    except OverflowError:  # reading it will say where
        return 2, sheet.height
    counts = [sum(bool(re.match(r"\W{0,2}\d", _text(cell))) for cell in row) for row in rows]
    return min(2, max(counts, default=0)), sheet.height


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return "#N/A"
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell)[:LONGEST_CELL].strip()


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], int(sys.argv[2])), separators=(",", ":")))
