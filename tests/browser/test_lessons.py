import pytest

from components.lessons import LESSONS, TOUR
from components.lessons.files import from_toml
from tests.support.lessons import as_read, link_to, unspaced
from tests.support.servers import lab
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
CALLBACKS = "**/_dash-update-component*"


def shows(visitor, markdown):
    return as_read(markdown) in unspaced(visitor.settle().page.text_content("#lesson"))


def field(visitor, name):
    return visitor.page.locator(f"[data-draft={name}]")


def steps(visitor):
    return visitor.settle().page.locator("#draft-steps li").all_inner_texts()


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_from_start_to_finish(at, name):
    visitor = at() if name == TOUR else at().click("Lessons")
    visitor.page.get_by_role("button", name=LESSONS[name].title).click()
    for step in LESSONS[name].steps:
        assert shows(visitor, step.text)
        if step.question:
            assert shows(visitor.click(step.correct), step.explanation)
        assert visitor.text("[role=alert]") == ""
        if step.look:
            assert 0 < visitor.middle(f"#{step.look}")[1] < 768
        visitor.click("Finish" if step is LESSONS[name].steps[-1] else "Next")
    assert "lesson" not in visitor.link


def test_enter_goes_on_through_a_lesson_and_stops_at_a_question(at):
    visitor = at("lesson=start")
    visitor.page.get_by_role("button", name="Next", exact=True).focus()
    assert visitor.press("Enter").press("Enter").link["step"] == "3"
    link = visitor.press("Enter").link
    assert link["step"] == "3" and "answer" not in link


def test_a_double_click_on_next_gives_the_next_question(at):
    visitor = at("lesson=optimism&answer=0")
    where = visitor.middle("#lesson .primary").tolist()
    visitor.page.mouse.click(*where)
    visitor.settle().page.mouse.down(click_count=2)  # the reply has come between the two clicks
    visitor.page.mouse.up(click_count=2)
    link = visitor.settle().link
    assert link["step"] == "2" and "answer" not in link


def test_presses_during_an_outage_make_one_step(at):
    visitor = at("lesson=start&present=1")
    visitor.page.route(CALLBACKS, lambda route: route.abort())
    for _ in range(4):
        visitor.page.keyboard.press("ArrowRight")
    visitor.page.wait_for_selector("#connection:not(:empty)")
    visitor.page.unroute(CALLBACKS)
    assert visitor.settle().link["step"] == "2"
    visitor.faults.clear()  # the failed requests


def test_a_presenter_types_a_value_then_pins_and_answers_by_key(at):
    visitor = at("lesson=training-error&present=1").press("c").type("n", 40)
    assert "n=40" in visitor.press("k").link["ghost"]
    assert visitor.press("h").press("2").link["answer"] == "1"
    assert "restored" in visitor.text("#alert")
    link = visitor.press("ArrowRight").link
    assert (link["step"], link["hide"]) == ("2", "1") and "n = 40" in visitor.text("#status")


def test_a_lesson_is_written_reloaded_and_opened_by_a_colleague(at, visit):
    author = at("n=12", **CLIPBOARD).click("Lessons").click("Write a lesson")
    field(author, "title").press_sequentially("Noi\nse")
    author.page.get_by_role("button", name="Add this view as a step").dblclick()
    author.settle().page.keyboard.type("<b>12</b> points, $\\sigma^2$")
    author.type("n", 50).click("Add this view as a step").page.keyboard.type("More")
    field(author, "question").fill("Better?")
    field(author, "choices").press_sequentially("No\nYes")
    field(author, "correct").select_option(label="B. Yes")
    author.type("n", 99).click("Reveal this view").click("Move the step up")
    written = steps(author)
    assert written == ["More", "<b>12</b> points, $\\sigma^2$"]
    assert steps(author.click("Delete the step")) == written[1:]
    assert steps(author.click("Undo")) == written

    author.page.reload()
    assert steps(author) == written and field(author, "title").input_value() == "Noise"
    saved = from_toml(author.download("Save TOML"))
    assert [(step.link, step.reveal) for step in saved.steps] == [("n=50", "n=99"), ("n=12", "")]
    author.click("Copy link to the lesson").page.get_by_text("Copied").wait_for()

    colleague = visit(author.page.evaluate("() => navigator.clipboard.readText()"), **PHONE)
    assert colleague.link["n"] == "50" and colleague.click("Yes").link["n"] == "99"
    assert "<b>12</b> points" in colleague.click("Next").text("#lesson")
    assert colleague.page.is_visible("#lesson math msup")
    assert steps(colleague.click("Edit a copy of this lesson")) == written
    assert colleague.page.evaluate("() => document.documentElement.scrollWidth") <= 390


def test_typing_ahead_of_a_slow_reply_overwrites_no_step(at):
    author = at(link_to({"text": "One"}, {"text": "Two"})).click("Edit a copy of this lesson")
    held = []
    author.page.route(CALLBACKS, lambda route: held.append(route), times=1)
    author.page.get_by_role("button", name="Two").click()
    field(author, "text").press_sequentially("!")
    while not held:
        author.page.wait_for_timeout(20)
    held[0].continue_()
    assert steps(author) == ["One", "Two"] and field(author, "text").input_value() == "Two"


def test_a_hosts_lessons_come_first_and_a_file_keeps_the_earlier_draft(visit, tmp_path):
    for name in ("1-week-one", "2-optimism"):
        text = f'title = "Our {name[2:]}"\n[[steps]]\nlink = "n=33"\ntext = "Welcome."'
        (tmp_path / f"{name}.toml").write_text(text)
    with lab("--workers", "1", "--lessons", str(tmp_path)) as server:
        visitor = visit(server.url).click("Lessons")
        titles = visitor.page.locator("#lessons li b").all_inner_texts()
        assert titles[:2] == ["Our week-one", "Our optimism"] and len(titles) == len(LESSONS)
        visitor.page.get_by_role("button", name="Our week-one").click()
        assert visitor.settle().link.items() >= {"lesson": "week-one", "n": "33"}.items()

        visitor.click("Edit a copy of this lesson").click("Lessons")
        visitor.page.set_input_files("#lesson-file", tmp_path / "2-optimism.toml")
        visitor.page.wait_for_selector("#drafts option:nth-child(2)", state="attached")
        assert visitor.page.locator("#drafts option").all_text_contents() == titles[1::-1]
        visitor.settle()
