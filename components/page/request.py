"""What the browser asks for, and the state that results."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from core.refusals import SettingError, shorten

from ..state import actions, links
from ..state.state import DEFAULT, State, Values
from ..state.work import COSTLY, most_sets, require_affordable
from ..views import VIEWS
from . import guide
from .choices import choose_model, keep_choices
from .controls import names_of
from .sidebar import experiment_controls
from .toolbar import view_controls

Text = Annotated[str, Field(max_length=30_000)]

EXPERIMENT_CONTROLS, VIEW_CONTROLS = names_of(experiment_controls()), names_of(view_controls())
ACTIONS = actions.ACTIONS | guide.ACTIONS | {"model": choose_model}
for _view in VIEWS.values():
    ACTIONS |= _view.actions
MOST_KEYS = 100


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class File(Strict):
    content: Base64Bytes = b""  # only when it is to be read
    kept: Base64Bytes = b""  # otherwise, the columns of its last good reading
    has_file: bool = False
    has_kept: bool = False
    is_other: bool = False  # the file is not the one that the kept columns came from


class Request(Strict):
    id: int = Field(default=0, ge=0, le=2**53)
    link: Text = ""  # the last good state
    changes: list[tuple[Text, Text]] = Field(
        default=[], max_length=16
    )  # settings or actions, in order
    drag_from: Text | None = None  # during a drag, the link at its start, whose axes are kept
    turn: int = Field(default=0, ge=0)  # how often this picture has been asked for already
    upload: File | None = None
    wants: Literal["share", "table", "set", "errors", "python"] | None = None
    address: str = Field(default="", max_length=500)  # of the page, without its query


class Remark(SettingError):  # noqa: N818
    """Something to know about a change that was made all the same."""


class Outcome(NamedTuple):
    state: State
    problems: list[SettingError]


def open_link(link: str) -> Outcome:
    values = links.read(link)
    if len(values) > MOST_KEYS:
        return Outcome(DEFAULT, [SettingError(f"A link may hold at most {MOST_KEYS} settings.")])
    state, problems = DEFAULT.amended(values, _check)
    state, more = state.amended(guide.for_bare_link(state, set(values)), _check)
    doubt = None if state.options.hide else links.doubt_about(link)
    return Outcome(state, problems + more + ([Remark(doubt)] if doubt else []))


def resolve(request: Request) -> Outcome:
    state, problems = open_link(request.link)
    for key, text in request.changes:
        try:
            values = ACTIONS[key](state, text) if key in ACTIONS else {key: text}
            if len(values) > MOST_KEYS:
                raise SettingError(f"A change may hold at most {MOST_KEYS} settings.")
        except SettingError as error:
            problems.append(error)
        else:
            state, refused = _changed(state, values)
            problems += refused
    return Outcome(state, problems)


def _changed(before: State, values: Values) -> Outcome:
    state, problems = before.amended(values, _check, keep_choices)
    if problems and values.keys().isdisjoint(COSTLY) and problems[-1].names == COSTLY:
        # The last view made no use of B, and hid it. Refusing would leave no way to lower it.
        most = most_sets(before.settings)
        state, problems = _changed(before, values | {"B": most})
        problems.append(Remark(f"B is now {most:,}, the most that this view can simulate."))
    return Outcome(state, problems)


def _check(state: State) -> None:
    _check_names(state)
    if VIEWS[state.options.view].simulates(state.options):
        require_affordable(state.settings)


def _check_names(state: State) -> None:
    guide.current_step(state)
    known = {"view": list(VIEWS), "controls": EXPERIMENT_CONTROLS + VIEW_CONTROLS}
    for name, given in (("view", [state.options.view]), ("controls", state.options.controls)):
        if unknown := [value for value in given if value not in known[name]]:
            allowed = ", ".join(known[name])
            raise SettingError(f"{name} must be among {allowed}; got {shorten(unknown[0])}.", name)
