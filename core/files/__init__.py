"""Read two columns of numbers from a CSV, xlsx or pasted table, as people really save them."""

from .limits import MOST_BYTES, DataError
from .sheet import Points, Sheet, read_sheet

__all__ = ["MOST_BYTES", "DataError", "Points", "Sheet", "read_sheet"]
