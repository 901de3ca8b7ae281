"""Files to take away. While the truth is hidden, they hold nothing of it either."""

import numpy as np
import pandas as pd

from core.experiment.fitted import Fitted

from ..drawing.script import script
from ..views import VIEWS
from ..views.base import Context, Scene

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


def download(kind: str, context: Context, scene: Scene) -> dict[str, str]:
    if kind not in offered(context, scene):
        raise ValueError("This view has no such download.")
    if kind == "python":
        return {"name": "reproduce.py", "text": scene.python or _python(context)}
    if kind == "table" and scene.table:
        name, frame = f"{context.options.view}-table", scene.table()
    elif kind == "set":
        x, y = scene.points or Fitted.one_set(context.settings, context.options.set).points()
        name, frame = "training-set", pd.DataFrame({"x": x, "y": y})
    else:
        name, frame = "errors-of-every-set", _every_set(context)
    return {"name": f"{name}.csv", "text": frame.to_csv(index=False)}


def _every_set(context: Context) -> pd.DataFrame:
    sets, family = context.settings.B, context.family
    if sets * len(family) > MOST_ROWS:
        raise ValueError(
            f"That file would have over {MOST_ROWS:,} rows. Lower B to "
            f"{MOST_ROWS // len(family):,}, or use Python."
        )
    columns = ("train", "in_sample", "test") if context.shows_truth else ("train",)
    return pd.DataFrame(
        {"set": np.arange(sets).repeat(len(family)), family.parameter: np.tile(family.steps, sets)}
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
