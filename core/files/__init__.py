"""Read two columns of numbers from a CSV, xlsx or pasted table, as people really save them."""

from .limits import MOST_BYTES, TOO_LARGE, DataError
from .seeds import read_seeds
from .sheet import Points, Sheet, read_sheet

__all__ = ["MOST_BYTES", "TOO_LARGE", "DataError", "Points", "Sheet", "read_seeds", "read_sheet"]
