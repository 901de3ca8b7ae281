"""Lead the page through a lesson."""

from core import Settings
from core.refusals import SettingError, shorten

from ..lessons import LESSONS, Lesson, Step
from ..lessons.packing import PACKED, unpack
from ..state import actions, links
from ..state.actions import DISPLAY, Action, defaults, numbers
from ..state.state import State, Values
from ..views import VIEWS

NO_PREDICTION = 9  # the answer of someone who asked to be shown
POSITION = ("lesson", "step", "answer")
TEACHERS_OWN = ("hide", "ghost")  # these stay from step to step, unless the lesson sets them
EXPERIMENT = (*Settings.model_fields, "set", "points")


def lesson_called(name: str) -> Lesson:
    """A link gives either a lesson's name, or the whole lesson."""
    if PACKED.fullmatch(name):
        return unpack(name).whole()
    if name not in LESSONS:
        known = ", ".join(LESSONS)
        raise SettingError(f"lesson must be one of {known}; got {shorten(name)}.", "lesson")
    return LESSONS[name]


def step_of(lesson: str, number: int) -> Step:
    steps = lesson_called(lesson).steps
    if not 1 <= number <= len(steps):
        raise SettingError(f"step must be from 1 to {len(steps)}; got {number}.", "step")
    return steps[number - 1]


def current_step(state: State) -> Step | None:
    lesson = state.options.lesson
    return None if lesson is None else step_of(lesson, state.options.step)


def is_asking(state: State) -> bool:
    step = current_step(state)
    return bool(step and step.question and state.options.answer is None)


def set_up(step: Step, is_answered: bool) -> Values:
    """The settings that a step names."""
    values: Values = {**links.read_all(step.link), **links.read_all(step.reveal * is_answered)}
    layers = (layer for view in VIEWS.values() for layer in view.layers)
    needed = [layer.name for layer in layers if step.look in layer.holds]
    if needed and (is_answered or not step.question):  # open the section that it looks at
        values["on"] = tuple(
            dict.fromkeys([*filter(None, values.get("on", "").split(",")), *needed])
        )
    return values


def opening(lesson: str, number: int, answer: int | str | None = None) -> Values:
    position = dict(zip(POSITION, (lesson, number, answer), strict=True))
    return defaults(*DISPLAY) | set_up(step_of(lesson, number), answer is not None) | position


def for_bare_link(state: State, keys: set[str]) -> Values:
    """A link that gives only a place in a lesson opens with that step's settings."""
    options = state.options
    if options.lesson is None or not keys <= {*POSITION, *DISPLAY, "hide"}:
        return {}
    hidden = {"hide": options.hide} if "hide" in keys else {}
    return opening(options.lesson, options.step, options.answer) | hidden


def has_strayed(state: State) -> bool:
    """Whether the experiment is no longer the one that the step's words are about."""
    if (step := current_step(state)) is None:
        return False
    named = set_up(step, state.options.answer is not None)
    wanted = {name: value for name, value in named.items() if name in EXPERIMENT}
    try:
        return State.of(wanted).values != {k: v for k, v in state.values.items() if k in EXPERIMENT}
    except SettingError:  # the step's own fault, which was reported when it opened
        return False


def is_restored(before: State, after: State) -> bool:
    """Whether an answer has just brought back the settings of its step."""
    is_same_step = before.options.step == after.options.step
    return is_same_step and after.options.answer is not None and has_strayed(before)


def _move(state: State, number: int, answer: int | str | None = None) -> Values:
    options = state.options
    if (step := current_step(state)) is None or options.lesson is None:
        return {}
    was = set_up(step, options.answer is not None)
    will_be = set_up(step_of(options.lesson, number), answer is not None)
    own = {
        name: value
        for name in TEACHERS_OWN
        if (value := getattr(options, name))
        and links.as_text(value) != was.get(name)
        and name not in will_be
    }
    return opening(options.lesson, number, answer) | own


def _turn(state: State, text: str) -> Values:
    """Next and previous: through the lesson if one is open, or else through folds or sets."""
    options, forward = state.options, numbers(text, 1)[0] > 0
    if options.lesson is None:
        steppers = [name for name in ("fold", "set") if name in VIEWS[options.view].toolbar]
        return actions.ACTIONS[f"step_{steppers[0]}"](state, text) if steppers else {}
    if forward and is_asking(state):
        return _move(state, options.step, NO_PREDICTION)
    number = options.step + (1 if forward else -1)
    if number > len(lesson_called(options.lesson).steps):
        return close(state, "")
    return _move(state, number) if number else {}


def close(state: State, _: str) -> Values:
    """The experiment stays, but what the step had tucked away comes back."""
    return {"lesson": None, "step": 1, "answer": None, "off": (), "fill": None}


ACTIONS: dict[str, Action] = {
    "open_lesson": lambda state, name: opening(name, 1),
    "close_lesson": close,
    "predict": lambda state, answer: _move(state, state.options.step, answer),
    "restore_step": lambda state, _: _move(state, state.options.step, state.options.answer),
    "turn": _turn,
}
