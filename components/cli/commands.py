"""What each command does. Its docstring is its help, and it imports only what it needs."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from core import Settings, estimate_errors, expected_errors, simulate
from core.experiment.single import answer_key

from .output import note, progress_bar, show

FIT_SETTINGS = ("max_degree", "learner", "seed")
FIT_PLAN = ("folds", "holdout")


def serve(chosen: Namespace) -> None:
    from .serve import serve as start

    start(chosen.host, chosen.port, chosen.workers, not chosen.no_browser)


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
    from core.files import read_sheet

    sheet = read_sheet(_read(chosen.file))
    x, y, dropped = sheet.points(sheet.find(chosen.x), sheet.find(chosen.y))
    show(estimate_errors(x, y, **_given(chosen, FIT_SETTINGS + FIT_PLAN)), chosen.format)
    if sheet.title:
        note(f"Read the sheet {sheet.title!r}.")
    note(f"Used {len(x):,} rows; dropped {dropped:,} for a missing x or y.")


def key(chosen: Namespace) -> None:
    """An answer key: the errors of training set 0 for each seed."""
    from core.files import read_seeds

    seeds = read_seeds(_read(chosen.seeds))
    with progress_bar(len(seeds), "seeds") as bar:
        frame = answer_key(_settings(chosen), seeds, bar.update)
    show(frame, chosen.format)


def _given(chosen: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(chosen, name) for name in names if name in chosen}


def _settings(chosen: Namespace) -> Settings:
    if "formula" in chosen and "coefficients" in chosen:
        note("The formula replaces the coefficients.")
    return Settings(**_given(chosen, Settings.model_fields))


def _read(path: str) -> bytes:
    from core.files import MOST_BYTES

    with Path(path).open("rb") as file:
        return file.read(MOST_BYTES + 1)  # enough to tell that a larger one is too large
