"""Files to take away. While the truth is hidden, they hold nothing of it either."""

import numpy as np
import pandas as pd

from core.experiment.fitted import Fitted
from core.files.writing import file_stem

from ..drawing.script import script
from ..lessons.files import as_toml
from ..views import VIEWS
from ..views.context import Context
from ..views.scene import Scene
from .drafting import Draft
from .request import Request

MOST_ROWS = 400_000


def offered(context: Context, scene: Scene) -> dict[str, str]:
    """Each download that this view has, and its label."""
    view = VIEWS[context.options.view]
    simulated = not view.uses_upload
    downloads = {
        "table": (scene.table is not None, "This view’s table (CSV)"),
        "set": (simulated, "The training set shown (CSV)"),
        "errors": (simulated, "Every set’s errors (CSV)"),
        "python": (context.shows_truth if simulated else scene.python, "Python for these numbers"),
    }
    return {name: label for name, (available, label) in downloads.items() if available}


def download(request: Request, context: Context, scene: Scene) -> dict[str, str] | None:
    """None while its numbers are provisional."""
    if (kind := request.wants) == "lesson":
        lesson = Draft.of(**dict(request.draft)).lesson
        return {"name": f"{file_stem(lesson.title) or 'lesson'}.toml", "text": as_toml(lesson)}
    if kind not in offered(context, scene):
        raise ValueError("This view has no such download.")
    if kind == "python":
        return {"name": "reproduce.py", "text": scene.python or _python(context)}
    if kind == "table" and scene.table:
        name, frame = f"{context.options.view}-table", scene.table()
    elif kind == "set":
        x, y = scene.points or Fitted.one_set(context.settings, context.options.set).points()
        return _csv("training-set", pd.DataFrame({"x": x, "y": y}))
    else:
        name, frame = "errors-of-every-set", _every_set(context)
    return None if context.budget.is_cut_short else _csv(name, frame)


def _csv(name: str, frame: pd.DataFrame) -> dict[str, str]:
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


def _python(context: Context) -> str:
    return script(
        "from core import Settings, errors_of, expected_errors, simulate",
        context.settings,
        "run = simulate(settings)",
        "print(run.table().to_string())  # the averages",
        "print(expected_errors(settings).to_string())  # the true expectations",
        f"print(errors_of(*run.training_set({context.options.set}), settings))  # the set shown",
    )
