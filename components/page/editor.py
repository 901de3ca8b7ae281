"""The lesson editor's panel. Its fields are fixed, so that a reply never disturbs typing."""

from string import ascii_uppercase as letters
from typing import Any, TypedDict

import htpy as h

from ..drawing.markup import Content, button, file_chooser, join, options
from ..lessons.lesson import MOST_BYTES, TOO_LARGE, Step
from ..lessons.packing import pack
from ..state import links
from ..views import VIEWS
from .drafting import LESSON_FIELDS, PREFIX, STEP_FIELDS, Draft

LONGEST_FIELD = 5000


class DraftReply(TypedDict):
    packed: str
    title: str
    at: int
    is_open: bool
    is_other: bool
    is_blank: bool
    fields: dict[str, str]
    slots: dict[str, str]


def _press(label: Content, name: str, value: object = "", **attributes: Any) -> h.Element:
    return button(label, PREFIX + name, value, **attributes)


def _field(label: str, name: str, rows: int = 1, placeholder: str = "") -> h.Element:
    """Even a single line is a textarea, so that it wraps."""
    box = h.textarea(data_draft=name, rows=rows, placeholder=placeholder, maxlength=LONGEST_FIELD)
    return h.label[label, box]


def lesson_tools() -> h.Element:
    """The ways into the editor."""
    return h.div(class_="buttons")[
        _press("Write a lesson", "show"),
        file_chooser("Open a lesson file…", "lesson-file", MOST_BYTES, TOO_LARGE),
    ]


def editor() -> Content:
    question = h.div(id="draft-question")[
        _field("Choices, one a line", "choices", 3),
        h.label["Correct answer", h.select(id="draft-correct", data_draft="correct")],
        _field("Explanation", "explanation", 2),
        h.div(id="draft-reveal"),
        h.label["Then scroll to", h.select(id="draft-look", data_draft="look")],
    ]
    step = h.div(id="draft-step")[
        h.div(id="draft-step-tools", class_="buttons"),
        _field("Text", "text", 3, "It takes *Markdown* and $\\sigma^2$."),
        _field("Question", "question", 1, "Optional"),
        question,
    ]
    return h.section(id="writer", aria_label="Lesson editor")[
        h.div(class_="dialog-title")[
            h.h2["Your lesson"],
            h.div(class_="buttons")[
                h.button(type="button", id="draft-undo")["Undo"],
                _press("✕", "close", aria_label="Close the editor"),
            ],
        ],
        _field("Title", "title"),
        h.ol(id="draft-steps"),
        _press("Add this view as a step", "add", class_="primary"),
        step,
        h.div(id="draft-sharing"),
        h.p(id="draft-unkept", hidden=True)["This browser will not keep the draft. Save it."],
        h.details[
            h.summary["Summary and drafts"],
            _field("Summary", "summary", 2),
            h.label["Drafts in this browser", h.select(id="drafts")],
            h.div(class_="buttons")[_press("New lesson", "new"), _press("Discard", "discard")],
        ],
    ]


def draft_reply(draft: Draft) -> DraftReply:
    lesson = draft.lesson
    fields = {name: getattr(lesson, name) for name in LESSON_FIELDS}
    if lesson.steps:
        step = draft.step
        correct = step.choices.index(step.correct) if step.correct in step.choices else ""
        fields |= {name: getattr(step, name) for name in STEP_FIELDS}
        fields |= {"choices": "\n".join(step.choices), "correct": str(correct)}
    return {
        "packed": pack(lesson),
        "title": lesson.title[:60] or "Untitled",
        "at": draft.at,
        "is_open": draft.is_open,
        "is_other": draft.is_other,
        "is_blank": not (lesson.title or lesson.summary or lesson.steps),
        "fields": fields,
        "slots": {name: str(join(content)) for name, content in _slots(draft).items()},
    }


def _slots(draft: Draft) -> dict[str, Content]:
    steps = [
        h.li[
            _press(
                (step.text or step.question)[:80] or "No text yet",
                "choose",
                index,
                aria_current=index == draft.at and "step",
            )
        ]
        for index, step in enumerate(draft.lesson.steps)
    ]
    slots: dict[str, Content] = {"draft-steps": steps, "draft-sharing": _sharing(draft)}
    return slots | (_step_slots(draft) if steps else {})


def _step_slots(draft: Draft) -> dict[str, Content]:
    step, is_last = draft.step, draft.at == len(draft.lesson.steps) - 1
    view = (links.read(step.link) | links.read(step.reveal)).get("view", "errors")
    graphs = VIEWS[view].graphs if view in VIEWS else {}
    places = {"": "Nothing", step.look: step.look or "Nothing"} | graphs
    changed = ", ".join(links.read(step.reveal))[:80]
    choices = [(at, f"{letters[at]}. {choice}") for at, choice in enumerate(step.choices)]
    return {
        "draft-step-tools": [
            h.b[f"Step {draft.at + 1}"],
            _press("↑", "shift", -1, aria_label="Move the step up", disabled=draft.at == 0),
            _press("↓", "shift", 1, aria_label="Move the step down", disabled=is_last),
            _press("Use this view", "link", title="In place of the step’s own"),
            _press("Delete", "delete", aria_label="Delete the step"),
        ],
        "draft-correct": options([("", "Choose…"), *choices]),
        "draft-look": options(places.items()),
        "draft-reveal": [
            h.p[f"The answer changes {changed}." if changed else "The answer keeps the picture."],
            h.div(class_="buttons")[
                _press("Reveal this view", "reveal", title="Show it once the class has answered"),
                changed and [_press("See it", "see_reveal"), _press("Clear", "no_reveal")],
            ],
        ],
    }


def _needs_file(step: Step) -> bool:
    values = links.read(step.link)
    view = VIEWS.get(values.get("view", ""))
    return bool(view and view.uses_upload and "example" not in values)


def _sharing(draft: Draft) -> Content:
    if not draft.lesson.steps:
        return h.p(class_="hint")["Set the lab as your class should see it, then add that view."]
    gap = draft.lesson.gap
    return [
        gap and h.p(class_="hint")[gap],
        _needs_file(draft.step) and h.p(class_="hint")["Your data file stays out of the lesson."],
        h.div(class_="buttons")[
            _press("Preview", "preview", disabled=bool(gap)),
            h.button(
                type="button",
                id="copy-lesson",
                aria_label="Copy link to the lesson",
                disabled=bool(gap),
            )["Copy link"],
            h.button(type="button", data_wants="lesson")["Save TOML"],
        ],
    ]
