"""What each command does. Its docstring is its help."""

from argparse import Namespace
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from core import Plan, Settings, estimate_errors, expected_errors, simulate
from core.budget import Budget
from core.experiment.single import answer_key
from core.files import MOST_BYTES, Reading, read_points, read_seeds, read_sheet
from core.files.points import logarithms
from core.files.roster import read_roster
from core.files.rows import BY_CHOICE, LeftOut, row_ranges
from core.homework import homework_files, homework_made, mark_each

from ..drawing.equations import plain_equation
from ..state import links
from .output import note, progress_bar, show, write_files

FIT_SETTINGS = ("max_degree", "learner", "seed", "include")
FIT_PLAN = ("folds", "holdout")
LIST_READING = ("sheet", "header", "separator", "keep", "drop")


def serve(chosen: Namespace) -> None:
    from .serve import serve as start

    import_module("components.lessons")  # so that a faulty one is named once, not by each worker
    place = links.placed(links.query_of(chosen.link or ""))
    start(chosen.host, chosen.port, chosen.workers, not chosen.no_browser, place)


def table(chosen: Namespace) -> None:
    """Average errors over B training sets."""
    settings = _settings(chosen)
    with progress_bar(settings.B, "sets") as bar:
        frame = simulate(settings, bar.update).table()
    show(frame, chosen.format)
    if chosen.format == "text" and frame["test_infinite"].any():
        note(
            "Where test_infinite is True, the expected test error is infinite, and the average "
            "estimates nothing. Read test_median."
        )


def expected(chosen: Namespace) -> None:
    """True expected errors, with noise, bias² and variance."""
    show(expected_errors(_settings(chosen)), chosen.format)


def fit(chosen: Namespace) -> None:
    """Estimate test error from two columns of your own data."""
    sheet = read_sheet(_read(chosen.file), _reading(chosen))
    columns = sheet.columns(*(sheet.find(name) if name else None for name in (chosen.x, chosen.y)))
    points, names = read_points(sheet, *columns), [sheet.names[column] for column in columns]
    x = logarithms(names[0], points.x) if chosen.log_x and not points.is_dated else points.x
    y = logarithms(names[1], points.y) if chosen.log_y else points.y
    given = _given(chosen, FIT_SETTINGS + FIT_PLAN)
    if "linked_degree" in chosen:  # as on the page, the data limit the degree
        learner = Settings(**_given(chosen, ["learner"]))
        given.setdefault("max_degree", learner.degree_for(len({*x}) or 1, chosen.linked_degree))
    table = estimate_errors(x, y, **given)
    show(table, chosen.format)
    where = f" of the sheet {sheet.grid.sheet!r}" * (len(sheet.grid.sheets) > 1)
    note(f"Used {len(x):,} rows{where}, with {names[0]!r} as x and {names[1]!r} as y.")
    _note_left_out(points.left_out)
    if table["kfold"].notna().any():
        lowest = int(table["kfold"].argmin())
        last = ", the last model offered. A more flexible one may do better" * bool(
            lowest == len(table) - 1
        )
        note(f"The lowest K-fold error is that of {table['model'][lowest]}{last}.")


def key(chosen: Namespace) -> None:
    """An answer key: the errors of one training set for each seed."""
    seeds, left_out = read_seeds(_read(chosen.seeds), _reading(chosen), chosen.column)
    with progress_bar(len(seeds), "seeds") as bar:
        frame = answer_key(_settings(chosen), seeds, bar.update, getattr(chosen, "set", 0))
    show(frame, chosen.format)
    _note_left_out(left_out)


def homework(chosen: Namespace) -> None:
    """A data file for each student on a roster, and a key with one row each."""
    settings, roster = _settings(chosen), read_roster(_read(chosen.roster), _reading(chosen))
    plan, marks = Plan(**_given(chosen, FIT_PLAN)), []
    with progress_bar(len(roster.students), "students") as bar:
        for marked in mark_each(roster, settings, plan, Budget(remembers=False)):
            marks.append(marked)
            bar.update()
    write_files(Path(chosen.out), homework_files(roster, settings, marks))
    note(f"Wrote {chosen.out}. {homework_made(roster)}")
    _note_left_out(roster.left_out)


def _reading(chosen: Namespace) -> Reading:
    return Reading(**_given(chosen, Reading.model_fields))


def _note_left_out(left_out: LeftOut) -> None:
    for reason, rows in left_out.rows.items():
        back = f" --keep {rows[0]} takes it back in." * (
            rows[0] in left_out.returnable and reason != BY_CHOICE
        )
        note(f"Left out {row_ranges(rows)}: {reason}.{back}")


def _given(chosen: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(chosen, name) for name in names if name in chosen}


def _settings(chosen: Namespace) -> Settings:
    if "formula" in chosen and "coefficients" in chosen:
        note("The formula replaces the coefficients.")
    settings = Settings(**_given(chosen, Settings.model_fields))
    if settings.formula is not None:
        note(f"Read the formula as {plain_equation(settings)}")
    return settings


def _read(path: str) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(MOST_BYTES + 1)  # enough to tell that a larger one is too large
