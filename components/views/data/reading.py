"""Show how a file was read, so that people can check and correct it."""

import htpy as h
from markupsafe import Markup

from core.files import DataError, Points, Sheet
from core.files.cells import is_word
from core.files.dates import spelled_dates
from core.files.rows import row_ranges
from core.files.text import SEPARATORS
from core.refusals import shorten

from ...drawing.markup import Content, button, join, options, table
from ...state.links import as_text

ROWS_AT_AN_END = 3
MOST_OFFERED_BACK = 6  # rows for each reason
MOST_REASONS = 12


def column_menu(sheet: Sheet) -> Markup:
    """A column that cannot be used is listed too, with the reason."""

    def option(column: int) -> h.Element:
        name = sheet.names[column][:60]
        if column in sheet.numeric:
            return h.option(value=sheet.key(column))[name]
        word = next(filter(is_word, sheet.column(column, sheet.body[:50])), None)
        return h.option(disabled=True)[name, f" (text: {word[:20]})" if word else " (empty)"]

    return join(map(option, range(len(sheet.names))))


def sheet_menu(sheet: Sheet) -> Markup:
    return options([("", "Auto"), *((name, name) for name in sheet.grid.sheets)])


def problem_panel(error: DataError) -> Markup:
    remedies = [
        button(label, key, as_text(value)) for label, (key, value) in error.remedies.items()
    ]
    hint = h.span(class_="hint")["Choose other columns, or correct the reading."]
    return join(h.p[str(error)], h.div(class_="buttons")[remedies or hint])


def reading_panel(sheet: Sheet, columns: tuple[int, int], points: Points | None) -> Markup:
    names = {separator: name for name, separator in SEPARATORS.items()}
    source = (
        f"Sheet {sheet.grid.sheet}"
        if sheet.grid.sheet
        else f"Separator: {names[sheet.grid.separator]}"
    )
    header = f"names in row {sheet.header:,}" if sheet.header else "no row of names"
    preview = h.table[_preview(sheet, columns, points, f"{source}; {header}")]
    return join(preview, h.ul[_left_out(sheet, points)] if points else "")


def _preview(sheet: Sheet, columns: tuple[int, int], points: Points | None, caption: str) -> Markup:
    """The first and last rows as they were understood; or, if they were not, as they stand."""
    numbers = sheet.body if points is None else points.rows.tolist()
    places = [*range(len(numbers))]
    if len(places) > 2 * ROWS_AT_AN_END + 1:
        places[ROWS_AT_AN_END:-ROWS_AT_AN_END] = [-1]

    def cells(place: int) -> list[str]:
        if points is None:
            return [sheet.column(column, [numbers[place]])[0][:30] for column in columns]
        x, y = points.x[[place]], points.y[place]
        return [spelled_dates(x)[0] if points.is_dated else as_text(x.item()), as_text(y.item())]

    rows = ((f"{numbers[at]:,}", cells(at)) if at >= 0 else ("…", ["", ""]) for at in places)
    return table(caption, ["Row", *(sheet.names[i][:30] for i in columns)], rows)


def _left_out(sheet: Sheet, points: Points) -> Content:
    reading, items = sheet.reading, []
    for reason, rows in [*points.left_out.rows.items()][:MOST_REASONS]:
        back = [
            button(
                f"Take row {number:,} back in",
                *(
                    ("drop", as_text(tuple(n for n in reading.drop if n != number)))
                    if number in reading.drop
                    else ("keep", as_text((*reading.keep, number)))
                ),
            )
            for number in rows[:MOST_OFFERED_BACK]
            if number in points.left_out.returnable
        ]
        first = shorten(" | ".join(filter(None, sheet.grid.rows[rows[0]][:9])))
        words: Content = [h.b[f"Left out {row_ranges(rows)}: "], f"{reason}. ", h.small[first]]
        items.append(h.li[h.p[words], h.div(class_="buttons")[back]])
    if reading.keep:
        undo = h.div(class_="buttons")[button("Undo", "keep", "")]
        items.append(h.li[h.b[f"Taken in by choice: {row_ranges(sorted(reading.keep))}."], undo])
    return items or h.li["No row was left out."]
