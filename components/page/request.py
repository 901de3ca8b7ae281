"""What the browser asks for, and the state that results."""

from functools import partial
from typing import Annotated, Literal, NamedTuple

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from core.refusals import SettingError, shorten

from ..drawing.layers import NOTES
from ..state import actions, links, picture
from ..state.state import DEFAULT, Follow, State, Values
from ..state.work import COSTLY, most_sets, require_affordable
from ..views import VIEWS
from . import drafting, guide
from .choices import choose_model, keep_choices
from .drafting import Draft
from .examples import open_example
from .ghost import pin
from .sidebar import EXPERIMENT_CONTROLS
from .toolbar import VIEW_CONTROLS

Text = Annotated[str, Field(max_length=100_000)]
Wanted = Literal[
    "share", "table", "set", "errors", "python", "lesson", "figure", "latex", "markdown", "homework"
]

CONTROLS = [*EXPERIMENT_CONTROLS, *VIEW_CONTROLS, "layers"]
LAYERS = {layer.name: layer for view in VIEWS.values() for layer in (*view.layers, NOTES)}
ACTIONS = actions.ACTIONS | picture.ACTIONS | guide.ACTIONS
ACTIONS |= {"model": choose_model, "pin": pin, "open_example": open_example}
ACTIONS["layers"] = partial(picture.switch_layers, LAYERS.values())
for _view in VIEWS.values():
    ACTIONS |= _view.actions
JUMPS = {"jump", "reset", "open_example", "open_lesson", "restore_step", "view", "learner"}
JUMPS |= {drafting.PREFIX + name for name in drafting.JUMPS}
RESTORED = "This step’s own settings are restored, so that the answer fits the picture."


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class File(Strict):
    content: Base64Bytes = b""  # only when it is to be read
    kept: Base64Bytes = b""  # otherwise, the columns of its last good reading
    has_file: bool = False
    has_kept: bool = False
    is_other: bool = False  # the file is not the one that the kept columns came from


class SentDraft(Strict):
    packed: Text = ""
    at: int = 0


class Member(Strict):
    """Of a live class."""

    code: str = Field(max_length=100)
    secret: str = Field(min_length=12, max_length=100)
    serial: int = Field(default=0, ge=0, le=2**53)  # rises with each thing that the browser sends


class Request(Strict):
    id: int = Field(default=0, ge=0, le=2**53)
    link: Text = ""  # the last good state
    changes: list[tuple[Text, Text]] = Field(
        default=[], max_length=16
    )  # settings or actions, in order
    refused: dict[Text, Text] = Field(default={}, max_length=16)  # text still in its box
    drag_from: Text | None = None  # during a drag, the link at its start, whose axes are kept
    turn: int = Field(default=0, ge=0)  # how often this picture has been asked for already
    upload: File | None = None
    draft: SentDraft = SentDraft()  # only when it is to be changed or saved
    wants: Wanted | None = None
    part: Text = ""  # the id of the graph or table that is wanted, or the homework's link
    roster: Base64Bytes = b""
    teacher: Member | None = None  # whose class follows this picture
    address: str = Field(default="", max_length=500)  # of the page, without its query
    is_local: bool = False  # the server decides this


class Remark(SettingError):  # noqa: N818
    """Something to know about a change that was made all the same."""


class Outcome(NamedTuple):
    state: State
    problems: list[SettingError]


class Resolved(NamedTuple):
    state: State
    problems: list[SettingError]
    refused: list[str]  # of the text that was refused before, what still is
    jumped_from: str | None  # the link that Back should return to
    draft: Draft | None  # if the changes concerned it


def open_link(link: str) -> Outcome:
    values = links.read(link)
    state, problems = DEFAULT.amended(values, _check)
    state, more = state.amended(guide.for_bare_link(state, set(values)), _check)
    doubt = None if state.options.hide else links.doubt_about(link)
    return Outcome(state, problems + more + ([Remark(doubt)] if doubt else []))


def read_link(address: str) -> State:
    """For a program: any fault is raised, and the page's limit on work does not apply."""
    values = links.read(links.query_of(address))
    state = changed_strictly(DEFAULT, values)
    return changed_strictly(state, guide.for_bare_link(state, set(values)))


def changed_strictly(state: State, values: Values, follow: Follow | None = None) -> State:
    state, problems = state.amended(values, _check_names, follow)
    if problems:
        raise problems[0]
    return state


def resolve(request: Request) -> Resolved:
    state, problems = open_link(request.link)
    refused, jumped_from = dict(request.refused), None
    draft = None
    if request.changes:
        state = _with_home(state)
    for key, text in request.changes:
        refused.pop(key, None)
        try:
            if key.startswith(drafting.PREFIX):
                draft = draft or _draft_for(key, request.draft)
                draft, values = drafting.edited(draft, state, key, text)
            else:
                values = _values_of(state, key, text)
        except SettingError as error:
            problems.append(error)
            continue
        before, (state, more) = state, _changed(state, values)
        if "coefficients" in values:  # that is another f, so a refused formula is given up
            refused.pop("formula", None)
        is_restored = guide.is_asking(before) and guide.is_restored(before, state)
        more += [Remark(RESTORED)] * is_restored
        if is_restored or _is_jump(before, key):
            jumped_from = before.link if jumped_from is None else jumped_from
            refused = refused if key in ("view", "learner") else {}
        elif refused and (mended := _mended(before, values, refused)):
            state, more = _changed(before, values | mended)
            refused = {name: text for name, text in refused.items() if name not in mended}
        problems += more
    return Resolved(state, problems, list(refused), jumped_from, draft)


def _draft_for(key: str, sent: SentDraft) -> Draft:
    """A damaged one must not block the ways to another."""
    try:
        return Draft.of(**dict(sent))
    except SettingError:
        if key.removeprefix(drafting.PREFIX) not in ("new", "discard", "file"):
            raise
        return Draft.of(**dict(SentDraft()))


def _is_jump(state: State, key: str) -> bool:
    """Whether it is an entry in the browser's history."""
    sometimes = {"turn": state.options.lesson, "new_sample": state.options.points}
    return key in JUMPS or bool(sometimes.get(key))


def _values_of(state: State, key: str, text: str) -> Values:
    if key.startswith(picture.ZOOM):
        return picture.zoom_axis(key, state, text)
    return ACTIONS[key](state, text) if key in ACTIONS else {key: text}


def _with_home(state: State) -> State:
    """Before an embed first changes, note what its Reset must return to."""
    options = state.options
    if options.embed and options.home is None and "reset" in options.controls:
        return state._replace(options=options.replace(home=state.link))
    return state


def _mended(state: State, values: Values, refused: dict[str, str]) -> Values:
    """Refused text that this change makes good, as a new Lowest x may do for a formula."""
    waiting = {name: text for name, text in refused.items() if name not in ACTIONS}
    for wanted in (waiting, *({name: text} for name, text in waiting.items())):
        blamed = {name for error in _changed(state, wanted).problems for name in error.names}
        if blamed & values.keys() and not _changed(state, values | wanted).problems:
            return wanted
    return {}


def _changed(before: State, values: Values) -> Outcome:
    state, problems = before.amended(values, _check, keep_choices)
    if problems and values.keys().isdisjoint(COSTLY) and problems[-1].names == COSTLY:
        # The last view made no use of B, and hid it. Refusing would leave no way to lower it.
        most = most_sets(before.settings)
        state, problems = _changed(before, values | {"B": most})
        problems.append(Remark(f"B is now {most:,}, the most that this view can simulate."))
    return Outcome(state if "zoom" in values else picture.unzoomed(before, state), problems)


def _check(state: State) -> None:
    _check_names(state)
    if VIEWS[state.options.view].simulates(state.options):
        require_affordable(state.settings)


def _check_names(state: State) -> None:
    guide.current_step(state)
    known = {"view": list(VIEWS), "controls": CONTROLS}
    known |= {"on": list(LAYERS), "off": list(LAYERS)}
    for name in known:
        given = getattr(state.options, name)
        if unknown := [v for v in ([given] if name == "view" else given) if v not in known[name]]:
            allowed = ", ".join(known[name])
            raise SettingError(f"{name} must be among {allowed}; got {shorten(unknown[0])}.", name)
