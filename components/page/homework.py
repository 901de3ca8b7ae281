"""From an uploaded roster to a zip of homework."""

import base64

from core.budget import Budget
from core.files.roster import read_roster
from core.files.rows import row_ranges
from core.files.writing import zipped
from core.homework import homework_files, homework_made, mark_each

from ..state.state import State
from ..state.work import require_affordable_homework
from ..views import VIEWS
from ..views.scene import Scene
from .request import Request, open_link


def can_set_homework(state: State) -> bool:
    return not (state.options.hide or VIEWS[state.options.view].uses_upload)


def homework_zip(request: Request, budget: Budget, scene: Scene) -> dict[str, str] | None:
    """None until every sample is marked. It has its own link, so the page may move on."""
    if not can_set_homework(state := open_link(request.part).state):
        raise ValueError("Homework needs a simulated truth that is not hidden.")
    roster, settings, plan = read_roster(request.roster), state.settings, state.options
    require_affordable_homework(settings, plan, count := len(roster.students))
    marks = [*mark_each(roster, settings, plan, budget)]
    if len(marks) < count:
        scene.notices.append(f"Homework: {len(marks):,} of {count:,} students are done.")
        return None
    left_out = (f" Left out {row_ranges(r)}: {why}." for why, r in roster.left_out.rows.items())
    return {
        "name": "homework.zip",
        "base64": base64.b64encode(zipped(homework_files(roster, settings, marks))).decode(),
        "remark": homework_made(roster) + "".join(left_out),
    }
