"""The files that the lab writes, which may hold people's own text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping

from .cells import is_number

FORMULA = re.compile(r"\s*[=+\-@]")


def file_stem(text: str) -> str:
    """Letters and digits with hyphens between, so that it is safe on any system."""
    letters = unicodedata.normalize("NFKC", text).lower()
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return "-".join("".join(kept).split())[:40]


def spreadsheet(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV that Excel reads as UTF-8, and in which it takes no text for a formula."""
    file = io.StringIO()
    csv.writer(file).writerows([_as_text(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return content.getvalue()


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and FORMULA.match(cell) and not is_number(cell)
    return f"'{cell}" if is_formula else cell
