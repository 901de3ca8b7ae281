"""Answer a request in three steps: parse, compute, draw."""

import base64
from typing import Any

from core.budget import Budget
from core.files import DataError
from core.learners import LEARNERS
from core.refusals import SettingError

from ..drawing.axes import Scale
from ..drawing.equations import truth_equation
from ..drawing.markup import join
from ..state.actions import TERMS
from ..state.links import as_text
from ..state.state import State
from ..views import VIEWS
from ..views.context import Context, Upload
from ..views.scene import Scene
from . import guide
from .downloads import download
from .ghost import add_ghost
from .request import EXPERIMENT_CONTROLS, VIEW_CONTROLS, Remark, Request, open_link, resolve
from .share import share_panel
from .sidebar import coefficient_ranges

TRUTH_CONTROLS = {"sigma2", "truth", "coefficients", "formula"}
LEARNER_CONTROLS = {name for learner in LEARNERS.values() for name in learner.settings}
FOLDED = {"learner", "formula", "design", "include"}
MOST_MESSAGES = 5


def reply(request: Request, budget: Budget | None = None) -> dict[str, Any]:
    """If the budget runs out the picture is provisional, and the same request sharpens it."""
    state, problems = resolve(request)
    context = _context(request, state, budget or Budget())
    view = VIEWS[state.options.view]
    try:
        scene = view.draw(context)
    except DataError as error:  # the browser goes back to its last good file, and asks again
        return {"id": request.id, "link": request.link, "alerts": [str(error)]}
    if scene.resolved:
        state = context.state = state._replace(options=state.options.replace(**scene.resolved))
    add_ghost(view, context, scene)

    alerts = _alerts(problems, context, is_link=not request.changes)
    file = postponed = None
    if request.wants == "share":
        scene.slots["share-content"] = share_panel(context, scene, request.address)
    elif request.wants:
        try:
            file = download(request.wants, context, scene)
            postponed = None if file else request.wants
        except ValueError as error:
            alerts.append(str(error))
    options = state.options
    return {
        "id": request.id,
        "link": state.link,
        "figures": {name: plot.figure() for name, plot in scene.plots.items()},
        "slots": _slots(context, scene, request.drag_from is not None),
        "values": _control_values(context, scene),
        "ranges": coefficient_ranges(state.settings, context.shows_truth) | scene.ranges,
        "hidden": sorted(_hidden(context, scene)),
        "disabled": sorted(scene.disabled),
        "modes": {
            "present": options.present,
            "embed": options.embed,
            "hide": options.hide and not view.uses_upload,
            "asking": guide.is_asking(state),
            "guided": options.lesson is not None,
            "unfolded": options.embed or not FOLDED.isdisjoint(state.settings.changed()),
        },
        "alerts": [*alerts, scene.problem] if scene.problem else alerts,
        "invalid": [name for problem in problems for name in problem.names],
        "provisional": context.budget.is_cut_short,
        "file": file,
        "postponed": postponed,
        "used_upload": view.uses_upload,
        "kept": base64.b64encode(scene.kept).decode(),
    }


def _context(request: Request, state: State, budget: Budget) -> Context:
    dragged_from = None if request.drag_from is None else open_link(request.drag_from).state
    scale = Scale((dragged_from or state).pictured, state.options.log)
    upload = Upload(**dict(request.upload)) if request.upload else Upload()
    return Context(state, scale, upload, budget)


def _alerts(problems: list[SettingError], context: Context, is_link: bool) -> list[str]:
    alerts = [
        "The hidden f cannot be used there."
        if not context.shows_truth and problem.names[:1] == ("formula",)
        else str(problem)
        for problem in problems[:MOST_MESSAGES]
    ]
    outcome = (
        "The default is shown instead." if is_link else "The picture keeps the last good value."
    )
    return alerts + [outcome] * any(not isinstance(problem, Remark) for problem in problems)


def _slots(context: Context, scene: Scene, is_dragging: bool) -> dict[str, str]:
    state, view = context.state, VIEWS[context.options.view]
    notices = [*scene.notices, *context.notices]
    if state.asked_degree > state.settings.max_degree and view.fits_n_points:
        n = state.settings.n
        notices.append(f"{n} points give no unique fit above degree {n - 1}, so fits stop there.")
    if context.budget.is_cut_short:
        notices.append(
            f"Provisional: the numbers sharpen {'on release' if is_dragging else 'in a moment'}."
        )
    slots = scene.slots | {
        "question": join(view.question),
        "status": join(" ".join(notices)),
        "lesson": guide.lesson_bar(state),
        "truth-equation": truth_equation(state.settings) if context.shows_truth else join(),
    }
    return {name: str(markup) for name, markup in slots.items()}


def _control_values(context: Context, scene: Scene) -> dict[str, str]:
    state = context.state
    terms = (*state.settings.coefficients, *[0.0] * TERMS)
    coefficients = {f"c{power}": _to_fit_a_box(terms[power]) for power in range(TERMS)}
    values = {**dict(state.settings), **dict(state.options), **coefficients, **scene.values}
    values |= {"max_degree": state.asked_degree, "pinned": state.options.ghost is not None}
    values |= {f"c{power}-exact": terms[power] * context.shows_truth for power in range(TERMS)}
    values |= {"points": None, "ghost": None}  # long, and no control shows them
    if not context.shows_truth:
        values |= dict.fromkeys([*TRUTH_CONTROLS, *coefficients])
    return {name: as_text(value) for name, value in values.items()}


def _to_fit_a_box(value: float) -> str:
    """Cut off, -8.7e-17 would read as -8.7. The list of all coefficients keeps every digit."""
    spellings = (as_text(float(f"{value:.{digits}g}")) for digits in range(9, 0, -1))
    return next((text for text in spellings if len(text) <= 9), f"{value:.2g}")


def _hidden(context: Context, scene: Scene) -> set[str]:
    """The ids of the optional elements that are not shown."""
    options, view = context.options, VIEWS[context.options.view]
    hidden = {*VIEW_CONTROLS} - {*view.toolbar} | {*view.idle} | scene.idle
    hidden |= {f"view-{name}" for name in VIEWS if name != options.view}
    hidden.add("drop_formula" if context.settings.formula is None else "coefficients")
    if not view.uses_many_learners:
        hidden |= LEARNER_CONTROLS - {*context.family.settings}
    if not context.family.parameter.accepts(context.family.values[0]):
        hidden.add("include")
    if not context.shows_truth:
        hidden |= TRUTH_CONTROLS
    if options.embed:
        hidden |= {*EXPERIMENT_CONTROLS, *VIEW_CONTROLS} - {*options.controls}
    return hidden
