"""Say why something was refused."""

import re

from core import Settings
from core.refusals import SettingError

from ..state.options import Options
from ..views.context import Context
from .request import Remark

MOST_MESSAGES = 5
# A setting's name in a message, outside any quoted text; in brackets, it follows its own label.
NAMED = re.compile(r"""'[^']*'|"[^"]*"| \((\w+)\)|\b(x_min|x_max|max_degree|include)\b""")


def alerts_for(problems: list[SettingError], context: Context, is_link: bool) -> list[str]:
    alerts = [
        "The hidden f cannot be used there."
        if not context.shows_truth and problem.names[:1] == ("formula",)
        else str(problem)
        if is_link
        else NAMED.sub(_as_on_screen, str(problem))
        for problem in problems[:MOST_MESSAGES]
    ]
    outcome = (
        "The default is shown instead." if is_link else "The picture keeps the last good value."
    )
    return alerts + [outcome] * any(not isinstance(problem, Remark) for problem in problems)


def _as_on_screen(found: re.Match[str]) -> str:
    """Someone at the controls knows them by their labels. Only a link has their names."""
    bracketed, bare = found.groups()
    if bare:
        return Settings.about(bare).label
    return "" if bracketed in {*Settings.model_fields, *Options.model_fields} else found[0]
