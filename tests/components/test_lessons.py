import re

import pytest

from components.lessons import LESSONS, read_lessons
from tests.support.lessons import false_claims
from tests.support.replies import ask, words

STEPS = [(name, at + 1) for name, lesson in LESSONS.items() for at in range(len(lesson.steps))]


@pytest.mark.parametrize(("lesson", "number"), STEPS)
def test_every_claim_holds(lesson, number):
    assert false_claims(lesson, number) == []


def test_every_lesson_makes_claims():
    assert all(any(step.claims for step in lesson.steps) for lesson in LESSONS.values())


@pytest.mark.parametrize(("lesson", "number"), STEPS)
def test_a_step_asks_before_it_tells_and_has_a_link(lesson, number):
    step, asking = LESSONS[lesson].steps[number - 1], ask(f"lesson={lesson}&step={number}")
    assert ask(asking["link"]) == asking
    if step.question:
        assert step.explanation not in words(asking, "lesson")
        told = ask(asking["link"], ("predict", str(step.choices.index(step.correct))))
        assert "Right" in words(told, "lesson") and step.explanation in words(told, "lesson")


@pytest.mark.parametrize("look", ["stack-plot", "along-plot"])
def test_a_lesson_file_of_release_1_still_gets_what_it_looks_at(look, tmp_path, monkeypatch):
    step = f'[[steps]]\nlink = "view=bias"\ntext = "See."\nlook = "{look}"'
    (tmp_path / "9-mine.toml").write_text(f'title = "Mine"\nsummary = "Old."\n{step}')
    monkeypatch.setattr("components.page.guide.LESSONS", read_lessons(tmp_path))
    answer = ask("lesson=mine", seconds=0)
    assert re.search(r'data-look="(.*?)"', answer["slots"]["lesson"])[1] in answer["figures"]


def test_a_broken_lesson_is_named(tmp_path):
    (tmp_path / "9-mine.toml").write_text('title = "Mine"\n')
    with pytest.raises(ValueError, match=r"9-mine\.toml"):
        read_lessons(tmp_path)
