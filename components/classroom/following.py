"""The picture that followers get: what the projector shows, and nothing that it does not."""

from typing import Any

import htpy as h

from ..drawing.markup import Content, join
from ..page import guide
from ..page.lesson_bar import asked, told
from ..page.reply import Reply
from ..state.actions import DISPLAY
from ..state.state import State
from ..views import VIEWS
from ..views.errors.error_plot import INVITATION

HEADINGS = ("question", "view-name", "status")
SENTENCES = ("-takeaways", "sum")
HARMLESS = ("n", "max_degree", "learner", "design", "x_min", "x_max")
LOOK_UP = "Look at the projector."
OWN_DATA = "Look at the projector: your teacher’s own data stay there."


def for_followers(reply: Reply, state: State, instead: str = "") -> dict[str, Any]:
    """Built from a list of what may go, so a reply's new parts stay out until they are added."""
    options, view, modes = state.options, VIEWS[state.options.view], reply["modes"]
    graphs = _graphs_shown(reply, state)
    names = [*HEADINGS, *(f"{graph}-{part}" for graph in graphs for part in ("title", "caption"))]
    if not (modes["bare"] or modes["filled"]):
        names += view.tables
        names += [name for name in reply["slots"] if name.endswith(SENTENCES)] * (
            not modes["asking"]
        )
    slots = {n: reply["slots"][n].replace(INVITATION, "") for n in names if n in reply["slots"]}
    hidden = [n for n in reply["hidden"] if n.startswith(("view-", "data-")) or "-section" in n]
    if instead := instead or OWN_DATA * (view.uses_upload and not options.example):
        graphs, slots, hidden = [], {"question": instead}, [f"view-{name}" for name in VIEWS]
    return {
        "figures": {graph: reply["figures"][graph] | {"gesture": None} for graph in graphs},
        "slots": {"status": ""} | slots | {"lesson": str(join(_lesson(state)))},
        "values": {"view": options.view, "fill": options.fill or "", "theme": "auto"},
        "hidden": hidden,
        "modes": modes | {"present": False, "embed": False, "plain": True, "unfolded": False},
        "own_link": _to_explore(state).link,
    }


def _graphs_shown(reply: Reply, state: State) -> list[str]:
    if reply["modes"]["filled"]:
        return [str(state.options.fill)]
    below = {name for layer in VIEWS[state.options.view].layers for name in layer.holds}
    return [name for name in reply["figures"] if not (reply["modes"]["bare"] and name in below)]


def _lesson(state: State) -> Content:
    if (step := guide.current_step(state)) is None:
        return None
    number, is_told = state.options.step, step.question and not guide.is_asking(state)
    place = {"data-look": step.look, "data-place": f"{number} {bool(is_told)}"}
    title = guide.lesson_called(str(state.options.lesson)).title or "Lesson"
    return [
        h.div(place, class_="lesson-title")[h.p[h.b[title], f" · step {number}"]],
        told(step, None) if is_told else asked(step),
    ]


def _to_explore(state: State) -> State:
    """Where a student who wanders off starts. A lesson holds its answers, so it is left behind."""
    values = state.values
    if state.options.hide or guide.is_asking(state) or VIEWS[state.options.view].uses_upload:
        return State.of({name: values[name] for name in HARMLESS if name in values})
    shared = {name: value for name, value in values.items() if name not in DISPLAY}
    return State.of(shared | guide.close(state, ""))
