"""Lead the page through a lesson."""

import htpy as h
from markupsafe import Markup

from core.refusals import SettingError, shorten

from ..drawing.markup import Content, button, join
from ..lessons import LESSONS, Step
from ..state import actions, links
from ..state.actions import DISPLAY, Action, defaults, numbers
from ..state.state import State, Values
from ..views import VIEWS

NO_PREDICTION = 9  # the answer of someone who asked to be shown
POSITION = {"lesson", "step", "answer"}


def step_of(lesson: str, number: int) -> Step:
    if lesson not in LESSONS:
        known = ", ".join(LESSONS)
        raise SettingError(f"lesson must be one of {known}; got {shorten(lesson)}.", "lesson")
    steps = LESSONS[lesson].steps
    if not 1 <= number <= len(steps):
        raise SettingError(f"step must be from 1 to {len(steps)}; got {number}.", "step")
    return steps[number - 1]


def current_step(state: State) -> Step | None:
    lesson = state.options.lesson
    return None if lesson is None else step_of(lesson, state.options.step)


def is_asking(state: State) -> bool:
    step = current_step(state)
    return bool(step and step.question and state.options.answer is None)


def opening(lesson: str, number: int, answer: int | None = None) -> Values:
    step = step_of(lesson, number)
    revealed = {} if answer is None else links.read(step.reveal)
    position: Values = {"lesson": lesson, "step": number, "answer": answer}
    return _in_sight(step, defaults(*DISPLAY) | links.read(step.link) | revealed | position)


def _in_sight(step: Step, values: Values) -> Values:
    """Open the section that holds what the step looks at, once it has been answered."""
    layers = (layer for view in VIEWS.values() for layer in view.layers)
    needed = [layer.name for layer in layers if step.look in layer.holds]
    if not needed or (step.question and values.get("answer") is None):
        return values
    already = filter(None, links.as_text(values.get("on")).split(","))
    return values | {"on": tuple(dict.fromkeys([*already, *needed]))}


def for_bare_link(state: State, keys: set[str]) -> Values:
    """A link that gives only a place in a lesson opens with that step's settings."""
    options = state.options
    if options.lesson is None or not keys <= {*POSITION, *DISPLAY}:
        return {}
    return opening(options.lesson, options.step, options.answer)


def _predict(state: State, text: str) -> Values:
    step = current_step(state)
    if step is None:
        return {}
    return _in_sight(step, {"on": state.options.on, **links.read(step.reveal), "answer": text})


def _turn(state: State, text: str) -> Values:
    """Next and previous: through the lesson if one is open, or else through folds or sets."""
    lesson, forward = state.options.lesson, numbers(text, 1)[0] > 0
    if lesson is None:
        steppers = [name for name in ("fold", "set") if name in VIEWS[state.options.view].toolbar]
        return actions.ACTIONS[f"step_{steppers[0]}"](state, text) if steppers else {}
    if forward and is_asking(state):
        return _predict(state, str(NO_PREDICTION))
    number = max(1, state.options.step + (1 if forward else -1))
    return opening(lesson, number) if number <= len(LESSONS[lesson].steps) else _close(state, "")


def _close(state: State, _: str) -> Values:
    """The experiment stays, but what the step had tucked away comes back."""
    return {"lesson": None, "step": 1, "answer": None, "off": (), "fill": None}


ACTIONS: dict[str, Action] = {
    "open_lesson": lambda state, name: opening(name, 1),
    "close_lesson": _close,
    "predict": _predict,
    "turn": _turn,
}


def lesson_bar(state: State) -> Markup:
    if (step := current_step(state)) is None:
        return Markup()
    lesson, number = LESSONS[state.options.lesson or ""], state.options.step
    onward = "Next" if number < len(lesson.steps) else "Finish"
    navigation = [
        button("Back", "turn", -1, disabled=number == 1),
        button("Show me", "turn", 1)
        if is_asking(state)
        else button(onward, "turn", 1, class_="primary"),
        button("✕", "close_lesson", aria_label="Close the lesson"),
    ]
    title: Content = [h.b[lesson.title], f" · step {number} of {len(lesson.steps)}"]
    return join(
        h.div(class_="lesson-title", data_look=step.look)[
            h.p[title], h.div(class_="buttons")[navigation]
        ],
        _lesson_body(step, state.options.answer),
    )


def _lesson_body(step: Step, answer: int | None) -> Content:
    if not step.question:
        return h.p[step.text]
    if answer is None:
        choices = [button(choice, "predict", index) for index, choice in enumerate(step.choices)]
        return [
            h.p[step.text, " ", h.b[step.question]],
            h.div(class_="buttons")[choices],
        ]
    guess = step.choices[answer] if answer < len(step.choices) else None
    verdict = {step.correct: "Right: ", None: "The answer: "}.get(guess, f"Not “{guess}”, but: ")
    return [
        h.p(class_="hint")[step.question],
        h.p[h.b[verdict, step.correct, ". "], step.explanation],
    ]
