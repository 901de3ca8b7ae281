"""How large a file may be."""

from .reading import DataError

MOST_BYTES = 10 * 2**20
MOST_ROWS = 100_000
MOST_LINES = 2 * MOST_ROWS + 200  # room for a title, and for a blank line after every row
MOST_CELLS = 6_000_000
MOST_COLUMNS = 1000
TOO_LARGE = f"The file is larger than {MOST_BYTES >> 20} MB, which is the limit."


def too_many_rows() -> DataError:
    return DataError(f"The file has more than {MOST_ROWS:,} rows, which is the limit.")


def require_small(lines: int, columns: int) -> None:
    if lines > MOST_LINES:
        raise too_many_rows()
    if columns > MOST_COLUMNS or lines * columns > MOST_CELLS:
        raise DataError(
            f"The file spans {lines:,} rows and {columns:,} columns; the limits are "
            f"{MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells. Save only the columns you need."
        )
