import numpy as np
import pytest

from components.lessons import LESSONS, read_lessons
from components.page.request import open_link
from core import expected_errors, simulate
from core.expectation import expect
from core.fitted import Fitted
from core.problem import Problem
from core.redraws import redraw
from core.selection import study
from tests.support.replies import ask, words

STEPS = [(name, at + 1) for name, lesson in LESSONS.items() for at in range(len(lesson.steps))]


@pytest.mark.parametrize(("lesson", "number"), STEPS)
def test_every_claim_holds(lesson, number):
    step, link = LESSONS[lesson].steps[number - 1], f"lesson={lesson}&step={number}"
    (asked, problems), ((settings, options, _), more) = (
        open_link(link),
        open_link(f"{link}&answer=0"),
    )
    run = simulate(settings)

    def studied(name):
        return study(settings, [name], options, range(1000))

    def redrawn(kind):
        fit = Fitted.one_set(settings, options.set)
        draws = redraw(fit, options.model, settings, getattr(options, kind), kind == "fresh_x")
        return draws.running_mean[-1]

    names = {"np": np, "expected_errors": expected_errors, "settings": settings, "options": options}
    names |= {
        "run": run,
        "true": expect(Problem.of(settings)),
        "x": run.training_set(options.set)[0],
    }
    names |= {"earlier": simulate(asked.settings), "before": expect(Problem.of(asked.settings))}
    names |= {
        "studied": studied,
        "picks": lambda name: studied(name).picks[name],
        "redrawn": redrawn,
    }
    assert step.claims and problems + more == []
    assert [claim for claim in step.claims if not eval(claim, names)] == []


@pytest.mark.parametrize(("lesson", "number"), STEPS)
def test_a_step_asks_before_it_tells_and_has_a_link(lesson, number):
    step, asking = LESSONS[lesson].steps[number - 1], ask(f"lesson={lesson}&step={number}")
    assert ask(asking["link"]) == asking
    if step.question:
        assert step.explanation not in words(asking, "lesson")
        told = ask(asking["link"], ("predict", str(step.choices.index(step.correct))))
        assert "Right" in words(told, "lesson") and step.explanation in words(told, "lesson")


def test_a_broken_lesson_is_named(tmp_path):
    (tmp_path / "9-mine.toml").write_text('title = "Mine"\n')
    with pytest.raises(ValueError, match=r"9-mine\.toml"):
        read_lessons(tmp_path)
