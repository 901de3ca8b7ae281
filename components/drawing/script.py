"""Make lines of Python into a script that runs by itself."""

import re
import textwrap
from collections.abc import Mapping
from itertools import groupby

import core
from core.estimators.catalogue import ESTIMATORS

MODULES = dict.fromkeys(core.__all__, "core") | {
    "Budget": "core.budget",
    "Entrant": "core.experiment.contest",
    "Fitted": "core.experiment.fitted",
    "fit_observed": "core.estimators.observed",
    "many_splits": "core.estimators.folds",
    "one_fold": "core.estimators.folds",
    "rank_correlation": "core.estimators.comparison",
    "redraw": "core.experiment.redraws",
    "shares_won": "core.experiment.contest",
}
ERRORS = ["train", "in_sample", "test", "test_median", "noise", "average", "median", *ESTIMATORS]
SHOW = """
def show(title, table, index=None):
    table = pd.DataFrame(table, index){roots}
    print(f"\\n{{title}}", table.to_string(float_format="{{:.6g}}".format), sep="\\n")
"""
ROOTS = f"""
    errors = {ERRORS}
    table = table.join((table.filter(errors) ** 0.5).add_prefix("root_"))"""


def script(settings: Mapping[str, object], lines: list[str], shows_roots: bool) -> str:
    """The lines may use `settings`, `show`, `pd` and the names in MODULES."""
    arguments = [f"    {name}={value!r}," for name, value in settings.items()]
    body = "\n".join(["settings = Settings(", *arguments, ")", *lines, ""])
    used = sorted((MODULES[name], name) for name in MODULES if re.search(rf"\b{name}[(.]", body))
    imports = [
        f"from {module} import {', '.join(name for _, name in names)}"
        for module, names in groupby(used, lambda each: each[0])
    ]
    show = SHOW.format(roots=ROOTS * shows_roots)
    return "\n".join(["import pandas as pd", "", *imports, "", show, "", body])


def assigned(name: str, values: list[float]) -> str:
    return "\n".join(
        [f"{name} = [", textwrap.indent(textwrap.fill(repr(values)[1:-1]), "    "), "]"]
    )
