"""A teacher and three phones."""

from playwright.sync_api import expect

from components.lessons import Lesson, Step
from components.lessons.packing import pack
from tests.support import browsers
from tests.support.visitor import PHONE

expect.set_options(timeout=20_000)

QUIZ = Step(
    link="B=40&off=notes",
    text="Look closely.",
    question="Which is best?",
    choices=["The line", "The quadratic"],
    correct="The quadratic",
    explanation="It contains f.",
)


def reads(visitor, selector, text):
    expect(visitor.page.locator(selector)).to_contain_text(text)
    return visitor


def test_a_whole_class(at, visit, home):
    lesson = pack(Lesson(title="Mine", summary="", steps=[QUIZ]))
    teacher = at("n=14&B=40").click("Class").click("Start a class")
    invitation = teacher.page.get_attribute("#class .qr", "data-link")
    phones = [visit(invitation, **PHONE), visit(invitation, **PHONE), visit(f"{home}join", **PHONE)]
    one, two, three = phones
    for code, then in (("WRONG1", "No class has that code"), (teacher.text("#class-code"), "")):
        three.page.fill("#join-code", code.lower())
        reads(three.press("Enter"), "#class-problem", then)
    reads(teacher, "#class-count", "3 joined").click("Close")

    # Follow, wander off and come back.
    teacher.click("Bias and variance", role="tab")
    reads(one, "#question", "Does it miss on average")
    assert one.traces("tradeoff-plot") == teacher.traces("tradeoff-plot")
    reads(two, "#question", "Does it miss").click("Explore on my own")
    assert two.link["n"] == "14" and "seed" in two.click("New sample").link
    teacher.page.goto(f"{home}?lesson={lesson}")
    reads(two, "#class-bar", "Your turn").click("Back to the class")

    # Predict, with a change of mind, a reload, and an answer given while offline.
    reads(one, "#lesson", "Which is best?").click("The line").click("The quadratic")
    reads(reads(one, ".receipt", "B is counted"), "#lesson", "Look closely")
    reads(two.click("The quadratic"), ".receipt", "B is counted").page.reload()
    reads(three, "#class-bar", "The line").page.context.set_offline(True)
    reads(three.click("The line"), "#class-notice", "Retrying").page.context.set_offline(False)
    three.forgive("DISCONNECTED")
    reads(teacher, "#class-bar", "3 of 3 answered").page.reload()
    reads(teacher.settle(), "#class-bar", "3 of 3").click("Close and show the tally")
    expect(teacher.page.locator(".tally b")).to_have_text(["1", "2"])
    teacher.page.wait_for_timeout(700)  # a quicker press would count as the same one
    assert "contains f" not in teacher.text("#lesson") + two.text("#lesson")
    teacher.click("Show me")
    reads(reads(two, "#lesson", "It contains f."), ".correct", "yours")

    # Everyone fits a sample, twice.
    teacher.click("Class").click("From my f")
    for models, onward in (
        ((0, 1, 5), "Second round, with cross-validation"),
        ((2, 2, 3), "Reveal"),
    ):
        for phone, model in zip(phones, models, strict=True):
            reads(phone, ".receipt", "Move the slider").page.fill("#round-slider", str(model))
            reads(phone.click("Hand in"), ".receipt", "Handed in")
        assert "true f" not in reads(teacher, "#class-bar", "3 of 3 handed in").text("body")
        teacher.click(onward)
    reads(teacher, "#round-question", "The truth was")
    assert len(teacher.settle().traces("round-error-plot")["with CV"]) == 3
    assert (
        len({reads(phone, "#round-question", "of 3").text("#round-question") for phone in phones})
        == 3
    )
    assert one.page.evaluate("document.documentElement.scrollWidth") <= 390

    teacher.click("Class")
    if browsers.NAME == "chromium":  # Firefox's driver reports no downloads
        assert len(teacher.download("Download results").splitlines()) == 4
    secret = teacher.page.evaluate("lab.classroom.asTeacher().secret")
    assert secret not in teacher.page.url + invitation
    teacher.page.once("dialog", lambda dialog: dialog.accept())
    teacher.click("End the class")
    assert reads(one, "#alert", "This class has ended").settle().page.is_visible("#dock")
