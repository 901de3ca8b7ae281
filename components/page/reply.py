"""Answer a request in three steps: parse, compute, draw."""

import base64
import re
from typing import Any, Required, TypedDict

import htpy as h

from core import Settings
from core.budget import Budget
from core.files import DataError
from core.learners import LEARNERS
from core.refusals import SettingError

from ..drawing.axes import Scale
from ..drawing.equations import truth_equation, typed_polynomial
from ..drawing.layers import NOTES
from ..drawing.markup import join
from ..state import links
from ..state.actions import TERMS, sliders_shown
from ..state.links import as_text
from ..state.options import Options
from ..state.picture import ZOOM, is_on
from ..state.state import State
from ..views import VIEWS
from ..views.context import Context, Upload
from ..views.scene import Scene, Stop
from . import guide
from .downloads import download
from .ghost import add_ghost
from .request import CONTROLS, Remark, Request, open_link, resolve
from .share import share_panel
from .sidebar import MORE, preset_of
from .sliders import Range, set_count_stops, slider_ranges
from .toolbar import VIEW_CONTROLS

TRUTH_CONTROLS = {"sigma2", "presets", "truth", "coefficients", "all_coefficients", "formula"}
LEARNER_CONTROLS = {name for learner in LEARNERS.values() for name in learner.settings}
MOST_MESSAGES = 5
# A setting's name in a message, outside any quoted text; in brackets, it follows its own label.
NAMED = re.compile(r"""'[^']*'|"[^"]*"| \((\w+)\)|\b(x_min|x_max|max_degree|include)\b""")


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
    invalid: list[str]  # the boxes that keep their refused text
    provisional: bool
    file: dict[str, str] | None  # a download's name and text
    postponed: str | None  # a download that needs the final numbers
    used_upload: bool
    kept: str  # the file's columns, for the browser to send in its place


def reply(request: Request, budget: Budget | None = None) -> Reply:
    """If the budget runs out the picture is provisional, and the same request sharpens it."""
    state, problems, refused, jumped_from = resolve(request)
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
        "place": links.placed(state.link),
        "jumped_from": None if jumped_from is None else links.placed(jumped_from),
        "figures": {name: plot.figure() for name, plot in scene.plots.items()},
        "slots": _slots(context, scene, request.drag_from is not None),
        "values": _control_values(context, scene),
        "ranges": slider_ranges(state) | scene.ranges,
        "stops": {"B": set_count_stops(state.settings)} | scene.stops,
        "layers": _layers(context, scene),
        "hidden": sorted(_hidden(context, scene)),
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
        "alerts": [*alerts, scene.problem] if scene.problem else alerts,
        "invalid": [*refused, *(name for problem in problems for name in problem.names)],
        "provisional": context.budget.is_cut_short,
        "file": file,
        "postponed": postponed,
        "used_upload": view.uses_upload,
        "kept": base64.b64encode(scene.kept).decode(),
    }


def _context(request: Request, state: State, budget: Budget) -> Context:
    dragged_from = None if request.drag_from is None else open_link(request.drag_from).state
    scale = Scale((dragged_from or state).pictured, state.options.log, state.options.root)
    upload = Upload(**dict(request.upload)) if request.upload else Upload()
    return Context(state, scale, upload, budget)


def _alerts(problems: list[SettingError], context: Context, is_link: bool) -> list[str]:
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
        "lesson": guide.lesson_bar(state),
        "truth-equation": truth_equation(state.settings) if context.shows_truth else join(),
    }
    return {name: str(join(content)) for name, content in slots.items()}


def _control_values(context: Context, scene: Scene) -> dict[str, str]:
    state = context.state
    terms = (*state.settings.coefficients, *[0.0] * TERMS)
    coefficients = {f"c{power}": _to_fit_a_box(terms[power]) for power in range(TERMS)}
    values = {**dict(state.settings), **dict(state.options), **coefficients, **scene.values}
    values |= {"max_degree": state.asked_degree, "pinned": state.options.ghost is not None}
    values |= {f"c{power}-exact": terms[power] * context.shows_truth for power in range(TERMS)}
    values |= dict.fromkeys(("points", "ghost", "home"))  # long, and no control shows them
    values["formula"] = state.settings.formula or typed_polynomial(state.settings.coefficients)
    values["log"] = state.options.log or context.scale.has_peak
    values["preset"] = preset_of(state.settings) * context.shows_truth
    for name, plot in scene.plots.items():
        for letter, axis in zip("xy", (plot.x, plot.y), strict=True):
            ends = (f"{end:.{4 if letter == 'y' else 8}g}" for end in axis.ends)
            values[f"{ZOOM}{name}:{letter}"] = " to ".join(ends)
    if not context.shows_truth:
        values |= dict.fromkeys([*TRUTH_CONTROLS, *coefficients])
    return {name: as_text(value) for name, value in values.items()}


def _to_fit_a_box(value: float) -> str:
    """Cut off, -8.7e-17 would read as -8.7. The list of all coefficients keeps every digit."""
    spellings = (as_text(float(f"{value:.{digits}g}")) for digits in range(9, 0, -1))
    return next((text for text in spellings if len(text) <= 9), f"{value:.2g}")


def _layers(context: Context, scene: Scene) -> dict[str, bool]:
    return {
        layer.name: is_on(layer, context.options)
        for layer in (*VIEWS[context.options.view].layers, NOTES)
        if layer.name not in scene.idle and (context.shows_truth or not layer.needs_truth)
    }


def _hidden(context: Context, scene: Scene) -> set[str]:
    """The ids of the optional elements that are not shown."""
    options, view, family = context.options, VIEWS[context.options.view], context.family
    hidden = {*VIEW_CONTROLS} - {*view.toolbar} | {*view.idle} | scene.idle
    hidden |= {f"view-{name}" for name in VIEWS if name != options.view}
    shown = _layers(context, scene)
    for layer in (layer for layer in view.layers if not shown.get(layer.name)):
        hidden |= {layer.section_id, *layer.controls}
    zoomed = {zoom[0] for zoom in options.zoom}
    hidden |= {f"{name}-unzoom" for name in scene.plots if name not in zoomed}

    sliders = sliders_shown(context.state)
    hidden |= {f"c{power}" for power in range(sliders, TERMS)} or {"add_term"}
    if context.settings.formula is not None or "coefficients" in hidden:
        hidden |= {"coefficients", "all_coefficients"}
    if not view.uses_many_learners:
        hidden |= LEARNER_CONTROLS - {*family.settings}
    if not family.parameter.accepts(family.values[0]):
        hidden.add("include")
    if not context.shows_truth:
        hidden |= TRUTH_CONTROLS
    # Elsewhere the log scale is in each graph's menu.
    return hidden | ({*CONTROLS} - {*options.controls} if options.embed else {"log"})
