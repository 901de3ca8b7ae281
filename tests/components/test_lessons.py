import re

import pytest

from components.lessons import LESSONS, read_lessons
from components.page.request import RESTORED, open_link
from components.state import links
from tests.support.lessons import false_claims, link_to
from tests.support.replies import ask, words

STEPS = [(name, at + 1) for name, lesson in LESSONS.items() for at in range(len(lesson.steps))]


@pytest.mark.parametrize(("lesson", "number"), STEPS)
def test_every_claim_holds(lesson, number):
    assert false_claims(lesson, number) == []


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


def test_files_are_ordered_by_number_and_named_by_the_rest(tmp_path):
    for name in ("10-ten", "2-two", "extra", "7", ".hidden"):
        (tmp_path / f"{name}.toml").write_text('title = "A"\n[[steps]]\ntext = "See."')
    assert list(read_lessons(tmp_path)) == ["two", "7", "ten", "extra"]
    (tmp_path / "3-two.toml").write_text("")
    with pytest.raises(ValueError, match=r"3-two\.toml.*another lesson is called two"):
        read_lessons(tmp_path)
    with pytest.raises(ValueError, match="no folder of lessons"):
        read_lessons(tmp_path / "nowhere")


def after(link, *changes):
    """The reply to the last of some changes, each sent on its own."""
    answer = ask(link, seconds=0)
    for change in changes:
        answer = ask(answer["link"], change, seconds=0)
    return answer


NEXT, BACK = ("turn", "1"), ("turn", "-1")


@pytest.mark.parametrize("answering", [("predict", "1"), NEXT])
@pytest.mark.parametrize(
    ("link", "change"),
    [("lesson=simpler-wins", ("n", "100")), ("lesson=wild-averages&step=2", ("new_sample", ""))],
)
def test_an_answer_restores_the_experiment_of_its_step_and_says_so(link, change, answering):
    strayed = after(link, change)
    told, usual = after(strayed["link"], answering), after(link, answering)
    assert told["link"] == usual["link"]
    assert (told["alerts"], told["is_remark"], usual["alerts"]) == ([RESTORED], True, [])
    assert told["jumped_from"] == strayed["place"]


def test_other_settings_can_be_restored_at_any_time():
    link = "lesson=simpler-wins&answer=0"
    assert "Restore" in words(after(link, ("n", "100")), "lesson")
    assert "Restore" not in words(after(link, ("model", "0")), "lesson")
    assert after(link, ("n", "100"), ("restore_step", ""))["link"] == after(link)["link"]


def test_a_truth_that_the_teacher_hid_stays_hidden():
    link, hide = "lesson=training-error&present=1", ("toggle", "hide")
    for turns in ([NEXT], [NEXT, NEXT], [NEXT, NEXT, BACK]):
        modes = after(link, hide, *turns)["modes"]
        assert modes["hide"] and modes["present"]


def test_a_truth_that_a_step_hid_is_shown_by_the_next():
    assert not after(link_to({"link": "hide=1"}, {}), NEXT)["modes"]["hide"]


def test_back_on_the_first_step_changes_nothing():
    changes = [("toggle", "hide"), ("pin", ""), ("n", "40")]
    link = "lesson=training-error&present=1"
    assert after(link, *changes, BACK)["link"] == after(link, *changes)["link"]


def test_a_pin_stays_from_step_to_step():
    assert "ghost" in links.read(after("lesson=start", ("pin", ""), NEXT)["link"])


def test_finishing_keeps_the_experiment_and_brings_back_the_rest():
    link = link_to({"link": "n=12&fill=fit-plot&off=notes"})
    assert open_link(after(link, NEXT)["link"]).state == open_link("n=12").state


def test_choices_are_lettered_and_the_answer_keeps_its_letter():
    link = link_to({"question": "Which?", "choices": ["up", "down", "flat"], "correct": "down"})
    assert "AupBdownCflat" in words(after(link), "lesson")
    assert "Not “flat”, but: Bdown" in words(after(link, ("predict", "2")), "lesson")
    assert "The answer: Bdown" in words(after(link, NEXT), "lesson")
