"""What the lessons say and show, and that saved links to them keep their meaning."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from components.lessons import LESSONS, TOUR
from components.page.request import open_link
from components.state import links
from tests.support.replies import ask

RELEASED = tomllib.loads(
    (Path(__file__).parents[1] / "data" / "released_lessons.toml").read_text(encoding="utf-8")
)
PINNED = [(name, int(number)) for name, steps in RELEASED.items() for number in steps]
STEPS = {
    (name, number): step
    for name, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}
QUESTIONS = {place: step for place, step in STEPS.items() if step.question}


def experiment(link):
    (settings, options, _), problems = open_link(link)
    assert problems == []
    return dict(settings), options.set


@pytest.mark.parametrize(("lesson", "number"), PINNED)
def test_a_released_step_keeps_its_experiment_and_its_choices(lesson, number):
    released, step = RELEASED[lesson][str(number)], STEPS[lesson, number]
    link = f"lesson={lesson}&step={number}"
    assert experiment(link) == experiment(released["asked"])
    assert experiment(f"{link}&answer=0") == experiment(released["told"])
    assert step.choices == released.get("choices", [])
    if step.question:
        assert step.choices.index(step.correct) == released["correct"]


@pytest.mark.parametrize(("lesson", "number"), QUESTIONS)
def test_predicting_leads_where_the_answered_link_does(lesson, number):
    link = f"lesson={lesson}&step={number}"
    told = ask(link, ("predict", "0"), seconds=0)["link"]
    assert open_link(told).state == open_link(f"{link}&answer=0").state


@pytest.mark.parametrize(("lesson", "number"), QUESTIONS)
def test_the_computed_sentences_are_hidden_while_a_question_is_open(lesson, number):
    assert "notes" in open_link(f"lesson={lesson}&step={number}").state.options.off


def test_pale_lines_are_the_experiment_that_was_asked_about():
    ghosts = {place: links.read(step.reveal).get("ghost") for place, step in QUESTIONS.items()}
    for (lesson, number), ghost in ghosts.items():
        if ghost:
            assert experiment(ghost) == experiment(f"lesson={lesson}&step={number}")


@pytest.mark.parametrize(
    ("lesson", "number"),
    [at for at, step in QUESTIONS.items() if re.search(r"\bstar\b", step.question)],
)
def test_a_star_that_is_asked_about_is_drawn(lesson, number):
    """Where the best two models are too close to call, there is none."""
    figures = ask(f"lesson={lesson}&step={number}&answer=0")["figures"]
    assert "★" in json.dumps(figures, ensure_ascii=False)


def test_every_step_of_a_lesson_makes_claims():
    assert [place for place, step in STEPS.items() if place[0] != TOUR and not step.claims] == []


def test_neither_place_nor_length_gives_the_answers_away():
    steps = QUESTIONS.values()
    places = Counter(step.choices.index(step.correct) for step in steps)
    longest = [step for step in steps if step.correct == max(step.choices, key=len)]
    assert max(*places.values(), len(longest)) <= len(steps) / 2
