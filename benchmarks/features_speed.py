"""Every function, view and command, for every learner, at three sizes and with empty caches."""

import base64
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from bias_variance_lab import figure
from components.page.reply import reply
from components.page.request import Request
from components.state import links
from components.views import VIEWS
from core import Settings, errors_of, estimate_errors, expected_errors, simulate
from core.learners import LEARNERS
from tests.support.servers import ROOT

from .timing import best_seconds, ms, report

STUDENTS = 10
# Settings, and the rows of a file.
SIZES = {
    "small": ({"n": 9, "B": 400, "max_degree": 2}, 60),
    "usual": ({"n": 31, "B": 4300, "max_degree": 6}, 3000),
    "ten times": ({"n": 310, "B": 430, "max_degree": 6}, 100_000),
}


def main() -> None:
    report("", "".join(f"{size:>12}" for size in SIZES))
    with tempfile.TemporaryDirectory() as folder:
        for learner in LEARNERS:
            columns = [_jobs(learner, *size, Path(folder)) for size in SIZES.values()]
            for name in columns[0]:
                times = (best_seconds(jobs[name], budget=0.2)[0] for jobs in columns)
                report(f"{learner}: {name}", "".join(f"{ms(took):>12}" for took in times))
        workbook = Path(folder, "data.xlsx")
        pd.read_csv(Path(folder, "100000.csv")).to_excel(workbook, index=False)
        report("view data, 100,000 rows of xlsx", ms(*best_seconds(_view("data", {}, workbook))))


def _jobs(learner: str, values: dict, rows: int, folder: Path) -> dict:
    most = LEARNERS[learner].most_points
    values, rows = values | {"learner": learner, "n": min(values["n"], most)}, min(rows, most)
    settings, random = Settings(**values), np.random.default_rng(rows)
    x = random.uniform(0, 10, rows)
    y = np.sin(x) + random.normal(size=rows)
    data, seeds = folder / f"{rows}.csv", folder / f"{rows}.txt"
    pd.DataFrame({"x": x, "y": y}).to_csv(data, index=False)
    seeds.write_text("\n".join(map(str, range(settings.n))))
    roster, out = folder / "roster.txt", folder / f"{learner}-{settings.n}"
    roster.write_text("\n".join(map(str, range(STUDENTS))))
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in values.items()]

    def command(*arguments):
        call = [sys.executable, "app.py", *map(str, arguments)]
        return partial(subprocess.run, call, cwd=ROOT, check=True, capture_output=True)

    return {
        "simulate": partial(simulate, settings),
        "errors_of": partial(errors_of, x[: settings.n], y[: settings.n], settings),
        "expected_errors": partial(expected_errors, settings),
        "estimate_errors": partial(estimate_errors, x, y, learner=learner),
        **{f"view {view}": _view(view, values, data) for view in VIEWS},
        "figure": partial(figure, settings),
        "command table": command("table", *flags),
        "command expected": command("expected", *flags),
        "command fit": command("fit", data, "--x=x", "--y=y", f"--learner={learner}"),
        "command key": command("key", "--seeds", seeds, *flags),
        "command homework": command("homework", "--roster", roster, "--out", out, *flags),
    }


def _view(view: str, values: dict, file: Path):
    upload = {"content": base64.b64encode(file.read_bytes())} if VIEWS[view].uses_upload else None
    rivals = {"learners": values["learner"]} if VIEWS[view].uses_many_learners else {}
    return partial(
        reply, Request(link=links.write(values | {"view": view} | rivals), upload=upload)
    )
