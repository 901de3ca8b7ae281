"""Read two columns from a text file or workbook, as people really save them.

bytes → Grid (text.py, workbook.py) → Sheet (layout.py) → Points (columns.py, summaries.py)
"""

from .limits import MOST_BYTES, MOST_ROWS, TOO_LARGE
from .points import Points, read_points
from .reading import DataError, Reading
from .seeds import read_seeds
from .sheet import Sheet, read_sheet

__all__ = [
    "MOST_BYTES",
    "MOST_ROWS",
    "TOO_LARGE",
    "DataError",
    "Points",
    "Reading",
    "Sheet",
    "read_points",
    "read_seeds",
    "read_sheet",
]
