"""The visitor's table, or the example, and the two columns to fit."""

from contextlib import suppress
from functools import cache

import plotly.data

from core.files import DataError, Points, Sheet, read_sheet

from ..context import Upload

EXAMPLE_CREDIT = "Example: 142 countries in 2007, from Gapminder (CC BY 4.0)."


@cache
def example() -> Upload:
    countries = plotly.data.gapminder(year=2007, pretty_names=True)
    columns = ["GDP per Capita", "Life Expectancy", "Population"]
    return Upload(countries[columns].to_csv(index=False).encode(), None, None)


def open_columns(upload: Upload) -> tuple[Sheet, int, int]:
    """The columns that were chosen, or else those called x and y, or else the first two."""
    sheet = read_sheet(upload.content)
    if upload.x in sheet.numeric and upload.y in sheet.numeric:
        return sheet, upload.x or 0, upload.y or 0
    with suppress(DataError):
        if {x := sheet.find("x"), y := sheet.find("y")} <= set(sheet.numeric):
            return sheet, x, y
    return sheet, sheet.numeric[0], sheet.numeric[1]


def describe(sheet: Sheet, points: Points) -> str:
    where = f" of sheet {sheet.title}" if sheet.title else ""
    dropped = f"; {points.dropped:,} dropped for a missing value" if points.dropped else ""
    return f"{len(points.x):,} rows{where} used{dropped}."
