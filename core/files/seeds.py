"""Read a class list: one seed a line, or a table with a column called seed."""

import csv

from ..declaration import SettingError
from ..settings import Settings
from .cells import decode
from .limits import MOST_ROWS, DataError, require_few_bytes, too_many_rows


def read_seeds(content: bytes) -> list[int]:
    require_few_bytes(content)
    text = decode(content)
    separator = next((mark for mark in "\t;" if mark in text), ",")
    table = enumerate(csv.reader(text.splitlines(), delimiter=separator, skipinitialspace=True), 1)
    rows = [(line, [c.strip() for c in row]) for line, row in table if "".join(row).strip()]
    rows = [(line, row) for line, row in rows if not row[0].startswith("#")]
    header = next((at for at, (_, row) in enumerate(rows[:20]) if _seed_columns(row)), None)
    if header is not None:
        column, *others = _seed_columns(rows[header][1])
        if others:
            raise DataError("Several columns are called seed. Rename all but one.")
        rows = [(line, row[column : column + 1]) for line, row in rows[header + 1 :]]
    elif rows and not any(map(str.isdigit, "".join(rows[0][1]))):
        del rows[0]  # a heading by another name
    if not rows:
        raise DataError("The file holds no seeds.")
    if len(rows) > MOST_ROWS:
        raise too_many_rows()
    return [_seed(line, row) for line, row in rows]


def _seed_columns(row: list[str]) -> list[int]:
    return [at for at, cell in enumerate(row) if cell.lower() in ("seed", "seeds")]


def _seed(line: int, row: list[str]) -> int:
    first, *others = row or [""]
    if any(others):
        raise DataError(f"Line {line} has several values. Give the seeds' column the heading seed.")
    try:
        return Settings.from_text(seed=first).seed
    except SettingError as error:
        raise DataError(f"Line {line}: {error}") from None
