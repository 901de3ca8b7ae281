import pytest
from numpy.testing import assert_allclose

from core import Settings, simulate

pytestmark = pytest.mark.slow

ENDLESS = "learner=knn&n=1000&B=30000&sigma2=0&formula=sin(9x)"


def test_a_costly_picture_comes_provisional_and_sharpens_by_itself(at):
    visitor = at("B=3000&seed=91")
    visitor.page.fill("#n-input", "700")
    visitor.page.press("#n-input", "Enter")
    visitor.page.fill("#sigma2-input", "much")
    visitor.page.press("#sigma2-input", "Enter")
    visitor.page.select_option("#learner-input", "tree")
    visitor.page.get_by_text("Provisional").wait_for()
    assert visitor.settle().text("#status") == ""
    run = simulate(Settings(n=700, B=3000, seed=91, learner="tree"))
    assert_allclose(visitor.traces("error-plot")["test"], run.average.test)


def test_a_newer_change_ends_the_sharpening(at):
    visitor, posts = at("B=10"), []
    page = visitor.page
    page.evaluate("link => lab.gate.change('apply', link)", ENDLESS)
    page.get_by_text("Provisional").wait_for()
    visitor.click("Reset")
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.wait_for_timeout(1000)
    assert (posts, visitor.link, len(visitor.rows())) == ([], {}, 4)


def test_sharpening_keeps_a_refusal_on_screen(at):
    visitor = at("learner=knn&n=400&seed=92&sigma2=much")
    assert "got 'much'" in visitor.text("[role=alert]")


def test_a_download_that_is_asked_for_early_holds_the_final_numbers(at):
    visitor = at("B=10").click("Share")
    visitor.page.evaluate("() => lab.gate.change('apply', 'learner=knn&n=400&B=4000&seed=93')")
    assert len(visitor.download("Every set’s errors").splitlines()) == 1 + 4000 * 14


def test_a_download_is_not_made_of_other_settings_than_were_asked_for(at):
    visitor, downloads = at("B=10").click("Share"), []
    page = visitor.page
    page.on("download", lambda download: downloads.append(download))
    page.evaluate("link => lab.gate.change('apply', link)", ENDLESS)
    with page.expect_request(
        lambda r: '"turn":1' in (r.post_data or "") and "table" in r.post_data
    ):
        page.get_by_role("button", name="This view’s table").click()
    page.get_by_role("button", name="Close").click()
    assert "not made" in visitor.click("Reset").text("[role=alert]") and not downloads
