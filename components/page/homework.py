"""From an uploaded roster to a zip of homework."""

import base64

from core.files.roster import read_roster
from core.files.rows import row_ranges
from core.files.writing import zipped
from core.homework import homework_files, homework_made, mark_each

from ..state.work import require_affordable_homework
from ..views import VIEWS
from ..views.context import Context
from ..views.scene import Scene


def can_set_homework(context: Context) -> bool:
    return context.shows_truth and not VIEWS[context.options.view].uses_upload


def homework_zip(content: bytes, context: Context, scene: Scene) -> dict[str, str] | None:
    """None until every student's sample is marked."""
    if not can_set_homework(context):
        raise ValueError("Homework needs a simulated truth that is not hidden.")
    roster, settings, plan = read_roster(content), context.settings, context.options
    require_affordable_homework(settings, plan, count := len(roster.students))
    marks = [*mark_each(roster, settings, plan, context.budget)]
    if len(marks) < count:
        scene.notices.append(f"Homework: {len(marks):,} of {count:,} students are done.")
        return None
    left_out = (f" Left out {row_ranges(r)}: {why}." for why, r in roster.left_out.rows.items())
    return {
        "name": "homework.zip",
        "base64": base64.b64encode(zipped(homework_files(roster, settings, marks))).decode(),
        "remark": homework_made(roster) + "".join(left_out),
    }
