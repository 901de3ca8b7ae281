import pytest

from components.lessons import LESSONS, TOUR


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_from_start_to_finish(at, name):
    visitor = at() if name == TOUR else at().click("Lessons")
    visitor.page.get_by_role("button", name=LESSONS[name].title).click()
    for step in LESSONS[name].steps:
        assert step.text in visitor.settle().text("#lesson")
        if step.question:
            assert step.explanation in visitor.click(step.correct).text("#lesson")
        assert visitor.text("[role=alert]") == ""
        if step.look:
            assert 0 < visitor.middle(f"#{step.look}")[1] < 768
        visitor.click("Finish" if step is LESSONS[name].steps[-1] else "Next")
    assert "lesson" not in visitor.link


def test_enter_goes_on_through_a_lesson(at):
    visitor = at("lesson=start")
    visitor.page.get_by_role("button", name="Next", exact=True).focus()
    assert visitor.press("Enter").press("Enter").link["step"] == "3"
