"""An open lesson's step: its words, its question and its answer."""

from string import ascii_uppercase as letters

import htpy as h
from markupsafe import Markup

from ..drawing.markup import Content, button, join
from ..drawing.panels import icon
from ..drawing.prose import phrase, prose
from ..lessons import Step
from ..state.state import State
from . import guide

PENCIL = "M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3"


def lesson_bar(state: State) -> Markup:
    if (name := state.options.lesson) is None:
        return Markup()
    lesson, number = guide.lesson_called(name), state.options.step
    step, onward = lesson.steps[number - 1], "Next" if number < len(lesson.steps) else "Finish"
    restore = {"title": "These words are about other settings. Bring them back."}
    edit = dict.fromkeys(("title", "aria_label"), "Edit a copy of this lesson")
    navigation = [
        guide.has_strayed(state) and button("↺ Restore", "restore_step", class_="quiet", **restore),
        button(icon(PENCIL), "draft:copy", class_="icon edit", **edit),
        button("Back", "turn", -1, disabled=number == 1),
        button("Show me", "turn", "+1")  # unlike Next's, so that the focus does not pass to it
        if guide.is_asking(state)
        else button(onward, "turn", 1, class_="primary"),
        button("✕", "close_lesson", aria_label="Close the lesson"),
    ]
    count = f"step {number} of {len(lesson.steps)}"
    place = f"{number}{'' if state.options.answer is None else ' answered'}"
    return join(
        h.div(class_="lesson-title", data_look=step.look, data_place=f"{name[:30]} {place}")[
            h.p[h.b[lesson.title or "Lesson"], " ", h.span[count]],
            h.div(class_="buttons")[navigation],
        ],
        _body(step, state.options.answer),
    )


def lettered(index: int, choice: str) -> Content:
    return [h.span(class_="letter", aria_hidden="true")[letters[index]], h.span[phrase(choice)]]


def asked(step: Step) -> h.Element:
    """The keyboard's focus waits here, so that a second Enter gives nothing away."""
    question = step.question and h.p[h.b[phrase(step.question)]]
    return h.div(class_="prose", tabindex="-1")[prose(step.text), question]


def told(step: Step, answer: int | None) -> Content:
    guess = step.choices[answer] if answer is not None and answer < len(step.choices) else None
    verdict: Content = "The answer: " if guess is None else ["Not “", phrase(guess), "”, but: "]
    right = lettered(step.choices.index(step.correct), step.correct)
    return [
        h.p(class_="hint")[phrase(step.question)],
        h.div(class_="prose")[
            h.p[h.b["Right: " if guess == step.correct else verdict, right, ". "]],
            prose(step.explanation),
        ],
    ]


def _body(step: Step, answer: int | None) -> Content:
    if step.question and answer is not None:
        return told(step, answer)
    choices = [
        button(lettered(index, choice), "predict", index, title=f"Choice {letters[index]}")
        for index, choice in enumerate(step.choices)
    ]
    return [asked(step), step.question and h.div(class_="buttons answers")[choices]]
