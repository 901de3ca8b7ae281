"""Files to take away. While the truth is hidden, they hold nothing of it either."""

import re
from typing import Any

import numpy as np
import pandas as pd

from core.experiment.fitted import Fitted
from core.files.writing import file_stem

from ..drawing.table_text import as_latex, as_markdown
from ..lessons.files import as_toml
from ..package import WHEEL
from ..views import VIEWS
from ..views.context import Context
from ..views.scene import Scene
from .drafting import Draft
from .figures import exported
from .homework import homework_zip
from .request import Request

File = dict[str, Any]  # its name, and its text, base64 or figure

MOST_ROWS = 400_000
TABLE_FORMS = {"latex": as_latex, "markdown": as_markdown}
PLAIN_ADDRESS = re.compile(r"https?://[\w.:\[\]~%/-]+/")  # safe in a shell's double quotes


def offered(context: Context, scene: Scene) -> dict[str, str]:
    """Each download that this view has, and its label."""
    simulated = not VIEWS[context.options.view].uses_upload
    may_tell = context.shows_truth or not simulated
    downloads = {
        "table": (scene.table, "This view’s table (CSV)"),
        "set": (simulated, "The training set shown (CSV)"),
        "errors": (simulated, "Every set’s errors (CSV)"),
        "python": (may_tell and scene.python, "Python for these numbers"),
    }
    return {name: label for name, (available, label) in downloads.items() if available}


def tables_shown(context: Context, scene: Scene) -> dict[str, str]:
    tables = VIEWS[context.options.view].tables
    return {name: label for name, label in tables.items() if scene.slots.get(name)}


def download(request: Request, context: Context, scene: Scene) -> File | None:
    """None while its numbers are provisional."""
    match kind := request.wants:
        case "lesson":
            lesson = Draft.of(**dict(request.draft)).lesson
            return {"name": f"{file_stem(lesson.title) or 'lesson'}.toml", "text": as_toml(lesson)}
        case "homework":
            return homework_zip(request, context.budget, scene)
        case "figure":
            file = {"name": request.part, "figure": exported(context, scene, request.part)}
        case "latex" | "markdown" if request.part in tables_shown(context, scene):
            file = {"text": TABLE_FORMS[kind](scene.slots[request.part])}
        case _ if kind not in offered(context, scene):
            raise ValueError("This view has no such download.")
        case "python" if scene.python:
            file = {"name": "reproduce.py", "text": _how_to_run(request.address) + scene.python()}
        case "table" if scene.table:
            file = _csv(f"{context.options.view}-table", scene.table())
        case "set":
            x, y = scene.points or Fitted.one_set(context.settings, context.options.set).points()
            return _csv("training-set", pd.DataFrame({"x": x, "y": y}))
        case _:
            file = _csv("errors-of-every-set", _every_set(context))
    return None if context.budget.is_cut_short else file


def _how_to_run(address: str) -> str:
    source = address + WHEEL if PLAIN_ADDRESS.fullmatch(address) else "the/lab/folder"
    return (
        "# With Python 3.11 or later, best in a virtual environment:\n"
        f'#   python -m pip install "{source}"\n'
        "#   python reproduce.py\n\n"
    )


def _csv(name: str, frame: pd.DataFrame) -> File:
    return {"name": f"{name}.csv", "text": frame.to_csv(index=False)}


def _every_set(context: Context) -> pd.DataFrame:
    sets, family = context.settings.B, context.family
    if sets * len(family) > MOST_ROWS:
        raise ValueError(
            f"That file would have over {MOST_ROWS:,} rows. Lower B to "
            f"{MOST_ROWS // len(family):,}, or use Python."
        )
    columns = ("train", "in_sample", "test") if context.shows_truth else ("train",)
    numbers, values = np.meshgrid(range(len(context.run.test)), family.values, indexing="ij")
    return pd.DataFrame(
        {"set": numbers.ravel(), family.parameter.column: values.ravel()}
        | {name: getattr(context.run, name).ravel() for name in columns}
    )
