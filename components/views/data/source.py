"""Where the data come from: a file that has just been sent, the example, or the kept columns."""

from contextlib import suppress

import plotly.data

from core.files import DataError, Points, Sheet, read_points, read_sheet
from core.memo import memo

from ...drawing.markup import join
from ...drawing.words import counted
from ...state.options import COLUMNS, LOG_SCALES, Options
from ..context import Context
from ..scene import Scene
from .dataset import Dataset
from .reading import column_menu, problem_panel, reading_panel, sheet_menu

EXAMPLE_CREDIT = " Example: 142 countries in 2007, from Gapminder (CC BY 4.0)."


@memo()
def example() -> bytes:
    countries = plotly.data.gapminder(year=2007, pretty_names=True)
    columns = ["GDP per Capita", "Life Expectancy", "Population"]
    return countries[columns].to_csv(index=False).encode()


def open_data(context: Context, scene: Scene) -> Dataset | None:
    """A file that holds no table at all raises, and the browser goes back to the one before."""
    upload, options = context.upload, context.options
    if options.example or upload.content:
        content, credit = (example(), EXAMPLE_CREDIT) if options.example else (upload.content, "")
        if dataset := _read(content, options, scene, credit):
            scene.kept = dataset.packed()
        if not options.example:
            scene.resolved = {name: scene.values[name] for name in COLUMNS if name in scene.values}
        if dataset and upload.is_other:  # only now, since until here the earlier fit needed them
            scene.resolved |= dict.fromkeys(LOG_SCALES, False)
        return dataset
    if not upload.has_file:
        scene.idle |= {"columns", "reading", "data-problem"}
    return Dataset.unpacked(upload.kept) if upload.kept else None


def _read(content: bytes, options: Options, scene: Scene, credit: str) -> Dataset | None:
    """None if it cannot be used as it is. The choices stay, so that they can be mended."""
    try:
        sheet, points = read_sheet(content, options), None
    except DataError as error:
        if not error.remedies:
            raise
        scene.slots |= dict.fromkeys(("column_x-input", "column_y-input", "reading-report"), join())
        _show_problem(scene, error)
        return None
    x, y = sheet.columns(_found(sheet, options.column_x), _found(sheet, options.column_y))
    scene.values |= {"column_x": sheet.key(x), "column_y": sheet.key(y)}
    scene.slots |= dict.fromkeys(("column_x-input", "column_y-input"), column_menu(sheet))
    scene.slots |= {"sheet-input": sheet_menu(sheet), "data-problem": join()}
    try:
        points = read_points(sheet, x, y)
    except DataError as error:
        _show_problem(scene, error)
    scene.slots["reading-report"] = reading_panel(sheet, (x, y), points)
    if points is None:
        return None
    return Dataset(
        x=points.x.tolist(),
        y=points.y.tolist(),
        x_name=sheet.names[x][:60],
        y_name=sheet.names[y][:60],
        is_dated=points.is_dated,
        account=_account(sheet, points) + credit,
    )


def _show_problem(scene: Scene, error: DataError) -> None:
    scene.problem, scene.slots["data-problem"] = str(error), problem_panel(error)


def _found(sheet: Sheet, name: str | None) -> int | None:
    """A link's columns may belong to another file, or to another reading of this one."""
    with suppress(DataError):
        if name is not None and (column := sheet.find(name)) in sheet.numeric:
            return column
    return None


def _account(sheet: Sheet, points: Points) -> str:
    where = f" of sheet {sheet.grid.sheet[:60]}" * (len(sheet.grid.sheets) > 1)
    reasons = [f"{len(rows):,} ({why[:50]})" for why, rows in points.left_out.rows.items()]
    left_out = f"; left out {', '.join(reasons[:4])}{', …' * (len(reasons) > 4)}" * bool(reasons)
    return f"{counted(len(points.x), 'row')}{where} used{left_out}."
