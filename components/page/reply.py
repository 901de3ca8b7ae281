"""Answer a request in three steps: parse, compute, draw."""

import base64
from typing import Any, Required, TypedDict

import htpy as h

from core.budget import Budget
from core.files import DataError

from ..drawing.equations import truth_equation
from ..drawing.layers import NOTES
from ..drawing.markup import join
from ..state import links
from ..state.picture import is_on
from ..state.state import State
from ..views import VIEWS
from ..views.context import Context, Upload
from ..views.scene import Scene, Stop
from . import guide
from .control_states import control_values, hidden_ids, layer_states
from .downloads import File, download
from .editor import DraftReply, draft_reply
from .ghost import add_ghost
from .lesson_bar import lesson_bar
from .messages import alerts_for
from .request import Remark, Request, open_link, resolve
from .share import share_panel
from .sidebar import MORE
from .sliders import Range, set_count_stops, slider_ranges


class Reply(TypedDict, total=False):
    """One with no figures leaves the picture as it is. Elements go by their ids."""

    id: Required[int]  # the request's
    wait: bool  # there was no room, so ask again
    link: str
    place: str  # the link as it follows the page's address
    jumped_from: str | None  # the place that Back should return to
    figures: dict[str, dict[str, Any]]
    slots: dict[str, str]  # HTML
    values: dict[str, str]  # of controls, by name
    ranges: dict[str, Range]
    stops: dict[str, list[Stop]]
    layers: dict[str, bool]  # those that can be switched here, and whether each is on
    hidden: list[str]
    disabled: list[str]
    modes: dict[str, bool]  # classes of the body
    alerts: list[str]
    is_remark: bool  # they report no fault
    draft: DraftReply | None
    invalid: list[str]  # the boxes that keep their refused text
    provisional: bool
    file: File | None
    postponed: bool  # the download needs the final numbers
    used_upload: bool
    kept: str  # the file's columns, for the browser to send in its place


def reply(request: Request, budget: Budget | None = None) -> Reply:
    """If the budget runs out the picture is provisional, and the same request sharpens it."""
    state, problems, refused, jumped_from, draft = resolve(request)
    drafted = draft and draft_reply(draft)
    context = _context(request, state, budget or Budget())
    view = VIEWS[state.options.view]
    try:
        scene = view.draw(context)
    except DataError as error:  # the browser goes back to its last good file, and asks again
        return {"id": request.id, "link": request.link, "alerts": [str(error)], "draft": drafted}
    if scene.resolved:
        state = context.state = state._replace(options=state.options.replace(**scene.resolved))
    add_ghost(view, context, scene)

    alerts = alerts_for(problems, context, is_link=not request.changes)
    file, postponed = None, False
    if request.wants == "share":
        scene.slots["share-content"] = share_panel(
            context, scene, request.address, request.is_local
        )
    elif request.wants:
        try:
            file = download(request, context, scene)
            postponed = file is None
        except ValueError as error:
            alerts.append(str(error))
    remarks = [file["remark"]] if file and "remark" in file else []
    alerts += filter(None, [scene.problem, *remarks])
    options = state.options
    return {
        "id": request.id,
        "link": state.link,
        "place": links.placed(state.link),
        "jumped_from": None if jumped_from is None else links.placed(jumped_from),
        "figures": {name: plot.figure() for name, plot in scene.plots.items()},
        "slots": _slots(context, scene, request.drag_from is not None),
        "values": control_values(context, scene),
        "ranges": slider_ranges(state) | scene.ranges,
        "stops": {"B": set_count_stops(state.settings)} | scene.stops,
        "layers": layer_states(context, scene),
        "hidden": sorted(hidden_ids(context, scene)),
        "disabled": sorted(scene.disabled),
        "modes": {
            "present": options.present,
            "embed": options.embed,
            "plain": not options.offers("layers"),
            "hide": options.hide and not view.uses_upload,
            "asking": guide.is_asking(state),
            "guided": options.lesson is not None,
            "filled": options.fill in scene.plots,
            "bare": not is_on(NOTES, options),
            "unfolded": options.embed or not MORE.keys().isdisjoint(state.settings.changed()),
        },
        "alerts": alerts,
        "is_remark": len(alerts) == len(remarks) + sum(isinstance(p, Remark) for p in problems),
        "draft": drafted,
        "invalid": [*refused, *(name for problem in problems for name in problem.names)],
        "provisional": context.budget.is_cut_short,
        "file": file,
        "postponed": postponed,
        "used_upload": view.uses_upload,
        "kept": base64.b64encode(scene.kept).decode(),
    }


def _context(request: Request, state: State, budget: Budget) -> Context:
    dragged_from = None if request.drag_from is None else open_link(request.drag_from).state
    upload = Upload(**dict(request.upload)) if request.upload else None
    return Context.of(state, budget, upload, dragged_from)


def _slots(context: Context, scene: Scene, is_dragging: bool) -> dict[str, str]:
    state, view = context.state, VIEWS[context.options.view]
    notices = [*scene.notices, *context.notices]
    if state.asked_degree > state.settings.max_degree and view.fits_n_points:
        n = state.settings.n
        notices.append(f"{n} points give no unique fit above degree {n - 1}, so fits stop there.")
    when = "on release" if is_dragging else "in a moment"
    provisional = h.span(class_="provisional")[f"Provisional: the numbers sharpen {when}."]
    slots = scene.slots | {
        "question": view.question,
        "view-name": view.tab,
        "status": [
            [h.span[notice, " "] for notice in notices],
            context.budget.is_cut_short and provisional,
        ],
        "lesson": lesson_bar(state),
        "truth-equation": truth_equation(state.settings) if context.shows_truth else join(),
    }
    return {name: str(join(content)) for name, content in slots.items()}
