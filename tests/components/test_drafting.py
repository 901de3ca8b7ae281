"""The lesson editor's actions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.lessons import LESSONS
from components.lessons.files import from_toml
from components.lessons.lesson import MOST_BYTES, MOST_STEPS
from components.page.drafting import EDITS, LESSON_FIELDS, STEP_FIELDS
from components.page.request import open_link
from components.state import links
from tests.support.lessons import Author, link_to
from tests.support.replies import words
from tests.support.servers import ROOT


def with_steps(*sizes):
    author = Author()
    for n in sizes:
        author.change(("n", str(n))).edit("add", text=f"{n} points")
    return author


def order(author):
    return [int(step.text.split()[0]) for step in author.lesson.steps], author.draft["at"]


def test_a_step_holds_the_picture_but_not_how_it_is_displayed():
    author = Author("view=bias&sigma2=4&hide=1&theme=dark&present=1").edit("add")
    assert links.read(author.step.link) == {"view": "bias", "sigma2": "4", "hide": "1"}


def test_steps_are_moved_and_deleted():
    author = with_steps(10, 20, 30)
    assert order(author.edit(shift=1)) == ([10, 20, 30], 2)
    assert order(author.edit(shift=-1)) == ([10, 30, 20], 1)
    assert order(author.edit(shift=-1).edit(shift=-1)) == ([30, 10, 20], 0)
    assert order(author.edit(choose=2).edit("delete")) == ([30, 10], 1)
    assert order(author.edit("delete", "delete", "delete")) == ([], 0)
    assert "Add a step first" in author.edit(text="Lost").alert


def test_choosing_a_step_shows_its_view_which_can_be_replaced():
    author = with_steps(10, 20).change(("view", "bias")).edit(choose=0)
    assert (author.link, author.answer["draft"]["fields"]["text"]) == ("n=10", "10 points")
    author.change(("n", "15")).edit("link")
    assert [step.link for step in author.lesson.steps] == ["n=15", "n=20"]


def test_the_correct_choice_follows_its_words():
    author = with_steps(10).edit(question="Which?", choices=" up \n\ndwn\nup", correct=1)
    assert (author.step.choices, author.step.correct) == (["up", "dwn"], "dwn")
    assert author.edit(choices="up\ndown").step.correct == "down"
    assert author.edit(choices="down\nflat\nup").step.correct == "down"
    assert author.edit(choices="flat\nup").step.correct == ""
    assert "at most 8 choices" in author.edit(choices="\n".join("abcdefghi")).alert
    assert author.step.choices == ["flat", "up"]


def test_a_question_needs_its_answer_before_the_lesson_is_shown():
    author = with_steps(10).edit(question="Which?", choices="up\ndown")
    assert "Step 1 needs a correct answer" in words(author.answer["draft"], "draft-sharing")
    assert "Step 1 needs a correct answer" in author.edit("preview").alert
    assert "Which?" in words(author.edit(correct=0).edit("preview").answer, "lesson")


def test_a_reveal_holds_what_differs_even_where_that_is_a_default():
    author = Author("n=10&sigma2=4&hide=1").edit("add", question="Which?", choices="a", correct=0)
    author.change(("n", "25"), ("hide", "0"), ("seed", "7")).edit("reveal")
    assert links.read(author.step.reveal) == {"n": "25", "hide": "0", "seed": "7"}
    assert author.edit(choose=0).edit("see_reveal").link == "sigma2=4&seed=7"
    author.edit("preview").change(("predict", "0"))
    assert author.change(("close_lesson", "")).link == "sigma2=4&seed=7"
    assert author.edit("no_reveal").step.reveal == ""


def test_a_preview_begins_at_the_step_that_is_being_written():
    assert "step 2 of 2" in words(with_steps(10, 20).edit("preview").answer, "lesson")


def test_a_step_on_a_file_says_that_the_file_stays_behind():
    for link, is_said in (("view=data", True), ("view=data&example=1", False), ("", False)):
        draft = Author(link).edit("add").answer["draft"]
        assert ("data file" in words(draft, "draft-sharing")) == is_said


def test_any_open_lesson_can_be_copied_and_changed():
    author = Author("lesson=optimism&step=2").edit("copy")
    assert (author.lesson, author.draft["at"]) == (LESSONS["optimism"], 1)
    assert author.answer["draft"]["is_other"] and not author.answer["modes"]["guided"]
    assert author.edit(text="Mine.").step.text == "Mine." != LESSONS["optimism"].steps[1].text


def test_a_draft_that_would_grow_too_large_is_kept_as_it_was():
    author = with_steps(10)
    assert "at most 60 KB" in author.edit(text="a" * MOST_BYTES).alert
    assert author.step.text == "10 points"
    author = Author(link_to(*[{}] * MOST_STEPS)).edit("copy", "add")
    assert "at most 99 steps" in author.alert and len(author.lesson.steps) == MOST_STEPS


@pytest.mark.parametrize(
    "file", sorted((ROOT / "components/lessons").glob("*.toml")), ids=lambda file: file.stem
)
def test_a_file_is_opened_and_saved_with_nothing_lost(file):
    saved = Author().open(file.read_bytes()).change(wants="lesson").answer["file"]
    assert saved["name"].endswith(".toml")
    assert from_toml(saved["text"].encode()) == from_toml(file.read_bytes())


def test_a_file_may_hold_a_whole_address_and_come_from_windows():
    text = 'title = "é"\r\n[[steps]]\r\ntext = ""\r\nlink = "https://example.org/lab/?n=30"'
    author = Author().open(text.encode("utf-8-sig"))
    assert (author.lesson.title, author.step.link) == ("é", "n=30")


FAULTY = {
    "line 1": b"x,y\n1,2",
    "title is missing": b"steps = []",
    "step 1 text is missing": b'title = ""\n[[steps]]\nlink = ""',
    "step 1 lnk is no part of a lesson": b'title = ""\n[[steps]]\ntext = ""\nlnk = ""',
    "step 1 choices 2: input should": b'title = ""\nsteps = [{text = "", choices = ["a", 2]}]',
    "step 1 link: the link's hidden": b'title = ""\nsteps = [{text = "", link = "truth=a"}]',
    "nested too deeply": b"a = " + b"[" * 9000,
    "at most 60 KB": b"#" * (MOST_BYTES + 1),
}


@pytest.mark.parametrize("reason", FAULTY)
def test_a_faulty_file_is_named_and_the_draft_is_kept(reason):
    author = with_steps(10).open(FAULTY[reason])
    assert reason in author.alert and author.step.text == "10 points"


NAMES = st.sampled_from([*EDITS, *LESSON_FIELDS, *STEP_FIELDS, "unknown"])
TEXTS = st.sampled_from(["", "0", "1", "-1", "1e60", "a\nb", "é", "1.a"])


@given(st.lists(st.tuples(NAMES, TEXTS), max_size=8))
def test_any_edits_leave_a_draft_and_a_link_that_open(edits):
    author = Author().edit("add")
    for name, text in edits:
        author.edit(**{name: text})
    assert author.draft["at"] < max(1, len(author.lesson.steps))
    assert open_link(author.link).problems == []
