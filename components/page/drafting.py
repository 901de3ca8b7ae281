"""Write a lesson. The draft stays in the browser, which sends it along with each change."""

import base64
from collections.abc import Callable
from typing import NamedTuple

from core.refusals import SettingError

from ..lessons import Lesson, Step
from ..lessons.files import from_toml
from ..lessons.lesson import MOST_BYTES, MOST_CHOICES, MOST_STEPS, TOO_LARGE
from ..lessons.packing import pack, unpack
from ..state import links
from ..state.actions import DISPLAY, defaults, numbers
from ..state.state import State, Values
from . import guide

PREFIX = "draft:"
JUMPS = ("choose", "see_reveal", "preview")
BLANK = Lesson(title="", summary="", steps=[])
LESSON_FIELDS, STEP_FIELDS = ("title", "summary"), ("text", "question", "explanation", "look")


class Draft(NamedTuple):
    lesson: Lesson = BLANK
    at: int = 0  # the step whose fields are shown
    is_open: bool = True
    is_other: bool = False  # it takes the place of an earlier draft, which the browser keeps

    @classmethod
    def of(cls, packed: str, at: int) -> "Draft":
        lesson = unpack(packed) if packed else BLANK
        return cls(lesson, max(0, min(at, len(lesson.steps) - 1)))

    @property
    def step(self) -> Step:
        if not self.lesson.steps:
            raise SettingError("Add a step first.")
        return self.lesson.steps[self.at]

    def with_steps(self, steps: list[Step], at: int) -> "Draft":
        lesson = self.lesson.replace(steps=steps)
        return self._replace(lesson=lesson, at=max(0, min(at, len(steps) - 1)))

    def with_step(self, **changes: object) -> "Draft":
        steps = [*self.lesson.steps]
        steps[self.at] = self.step.replace(**changes)
        return self.with_steps(steps, self.at)


Edit = Callable[[Draft, State, str], Draft]


def edited(draft: Draft, state: State, key: str, text: str) -> tuple[Draft, Values]:
    """The draft after one change, and what the page should then show."""
    name = key.removeprefix(PREFIX)
    if name in LESSON_FIELDS:
        draft = draft._replace(lesson=draft.lesson.replace(**{name: text}))
    elif name in STEP_FIELDS:
        draft = draft.with_step(**{name: text})
    elif name in EDITS:
        draft = EDITS[name](draft, state, text)
    else:
        raise SettingError("The lesson editor has no such control.")
    packed = pack(draft.lesson)  # so that one that has grown too long is refused
    if name == "preview":
        return draft, guide.opening(packed, draft.at + 1)
    if name in JUMPS:
        return draft, defaults(*DISPLAY) | guide.set_up(draft.step, name == "see_reveal")
    makes_room = state.options.lesson and name in ("show", "copy", "file")
    return draft, guide.close(state, "") if makes_room else {}


def _picture(state: State) -> Values:
    return {k: v for k, v in state.values.items() if k not in (*DISPLAY, *guide.POSITION)}


def _add(draft: Draft, state: State, _: str) -> Draft:
    steps = draft.lesson.steps
    if len(steps) == MOST_STEPS:
        raise SettingError(f"A lesson may have at most {MOST_STEPS} steps.")
    return draft.with_steps([*steps, Step(link=links.write(_picture(state)), text="")], len(steps))


def _choose(draft: Draft, _: State, text: str) -> Draft:
    return draft.with_steps(draft.lesson.steps, int(numbers(text, 1)[0]))


def _shift(draft: Draft, _: State, text: str) -> Draft:
    step, steps = draft.step, [*draft.lesson.steps]
    place = max(0, draft.at + (1 if numbers(text, 1)[0] > 0 else -1))
    del steps[draft.at]
    steps.insert(place, step)
    return draft.with_steps(steps, place)


def _delete(draft: Draft, _: State, __: str) -> Draft:
    steps = draft.lesson.steps
    return draft.with_steps(steps[: draft.at] + steps[draft.at + 1 :], draft.at)


def _set_choices(draft: Draft, _: State, text: str) -> Draft:
    step, choices = draft.step, [*dict.fromkeys(filter(None, map(str.strip, text.splitlines())))]
    if len(choices) > MOST_CHOICES:
        raise SettingError(f"A question may have at most {MOST_CHOICES} choices, one a line.")
    correct = step.correct
    # The correct choice stays correct while its wording is mended.
    if correct in step.choices and correct not in choices and len(choices) == len(step.choices):
        correct = choices[step.choices.index(correct)]
    return draft.with_step(choices=choices, correct=correct if correct in choices else "")


def _set_correct(draft: Draft, _: State, text: str) -> Draft:
    numbered = {str(index): choice for index, choice in enumerate(draft.step.choices)}
    return draft.with_step(correct=numbered.get(text, ""))


def _set_reveal(draft: Draft, state: State, _: str) -> Draft:
    """Only what differs from the step's own view, so that the two can be changed apart."""
    asked = links.read_all(draft.step.link)
    usual = defaults()
    now = {name: usual[name] for name in asked if name in usual} | _picture(state)
    differing = {
        name: value for name, value in now.items() if links.as_text(value) != asked.get(name)
    }
    return draft.with_step(reveal=links.write(differing))


def _copy(draft: Draft, state: State, _: str) -> Draft:
    """Of the lesson that is open."""
    lesson = guide.lesson_called(state.options.lesson or "")
    return Draft(lesson, state.options.step - 1, is_other=lesson != draft.lesson)


def _open_file(_: Draft, __: State, text: str) -> Draft:
    try:
        if len(content := base64.b64decode(text)) > MOST_BYTES:
            raise ValueError(TOO_LARGE)
        return Draft(from_toml(content), is_other=True)
    except ValueError as error:
        raise SettingError(f"The lesson file cannot be read: {error}") from None


EDITS: dict[str, Edit] = {
    "show": lambda draft, _, __: draft,
    "resume": lambda draft, _, __: draft,
    "close": lambda draft, _, __: draft._replace(is_open=False),
    "new": lambda _, __, packed: Draft.of(packed, 0)._replace(is_other=True),
    "undo": lambda draft, _, packed: Draft.of(packed, draft.at),
    "discard": lambda _, __, ___: Draft(),
    "copy": _copy,
    "file": _open_file,
    "add": _add,
    "choose": _choose,
    "shift": _shift,
    "delete": _delete,
    "link": lambda draft, state, _: draft.with_step(link=links.write(_picture(state))),
    "choices": _set_choices,
    "correct": _set_correct,
    "reveal": _set_reveal,
    "no_reveal": lambda draft, _, __: draft.with_step(reveal=""),
    "see_reveal": lambda draft, _, __: draft,
    "preview": lambda draft, _, __: draft,
}
