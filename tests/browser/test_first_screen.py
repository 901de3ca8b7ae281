import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.views import VIEWS
from core import Settings, simulate
from tests.support.visitor import PHONE


def test_the_reference_experiment_fits_on_a_laptop(at):
    visitor, run = at(), simulate(Settings())
    rows = visitor.rows()
    assert [row[0] for row in rows] == ["Training", "In-sample", "Test", "Test, true"]
    assert_allclose(np.array([row[1:] for row in rows[:3]], float), run.average, rtol=1e-3)
    assert "quadratic\xa0★" in visitor.page.text_content("#error-table thead")
    parts = ("n", "sigma2", "B", "max_degree", "c2", "seed", "model", "fit-plot", "error-table")
    for part in parts:
        box = visitor.page.locator(f"#{part}").bounding_box()
        assert box["y"] + box["height"] <= 768 and box["x"] + box["width"] <= 1366, part
    assert_allclose(visitor.traces("fit-plot")["training points"], run.training_set(0)[1])
    drawn = visitor.click("Wild sets").traces("average-plot")
    assert_allclose(drawn["average"][-1], run.average.test[5], rtol=1e-6)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.slow
def test_the_main_graphs_are_large(at, view):
    visitor = at(f"view={view}&example=1&B=50&learner=lasso&max_degree=2&design=grid&learners=knn")
    plots = visitor.page.eval_on_selector_all(".stage .plot:visible", "all => all.map(p => p.id)")
    assert len(plots) == 2 and min(map(visitor.area, plots)) >= 130_000
    visitor.click("Present")
    for link in ("", "lesson=optimism"):
        visitor.page.evaluate("link => lab.gate.change('apply', link)", link)
        heights = [visitor.settle().page.locator(f"#{plot}").bounding_box() for plot in plots]
        assert all(0.65 * 768 <= box["height"] <= 768 - box["y"] for box in heights)


@pytest.mark.touch
def test_a_phone_shows_both_graphs_with_a_slider(at):
    visitor = at(**PHONE)
    page = visitor.page
    first, second = (page.locator(f"#{s}").bounding_box() for s in ("fit-plot", "error-plot"))
    slider = page.locator("#model [type=range]").bounding_box()
    assert first["y"] > 0 and second["y"] + second["height"] <= slider["y"] <= 844 - 30
    page.get_by_text("n 25").tap()
    start = visitor.middle("#dock [name=n]")
    assert int(visitor.swipe(start, start + np.array([90, 4])).link["n"]) > 120


def test_the_address_holds_the_state_without_filling_the_history(at):
    visitor = at()
    length = visitor.page.evaluate("() => history.length")
    visitor.type("n", 40).click("New sample").focus_on("cubic").click("Next training set")
    visitor.page.focus("#c2 [type=range]")
    visitor.press("ArrowRight")
    assert visitor.link.keys() == {"n", "seed", "model", "set", "coefficients"}
    assert visitor.page.evaluate("() => history.length") == length
    elsewhere = at(visitor.page.url.partition("?")[2])
    assert elsewhere.rows() == visitor.rows()
    assert elsewhere.text("#fit-plot-caption") == visitor.text("#fit-plot-caption")
    assert visitor.click("Reset").link == {}


def test_copy_link_holds_what_was_just_typed_and_needs_no_secure_clipboard(at):
    visitor = at("n=33")
    visitor.page.evaluate("() => delete Navigator.prototype.clipboard")
    visitor.fill("#n-input", "44")
    visitor.page.click("#copy-link")
    visitor.page.get_by_text("Copied").wait_for()
    visitor.settle().page.press("#seed-input", "Control+a")
    visitor.page.press("#seed-input", "Control+v")
    assert visitor.value("seed").endswith("/?n=44")


def test_a_bad_value_is_named_and_nothing_is_lost(at):
    visitor = at("sigma2=9")
    before = visitor.rows()
    visitor.type("n", 9999)
    assert "from 2 to 1,000; got '9999'" in visitor.text("[role=alert]")
    assert (visitor.rows(), visitor.link, visitor.value("n")) == (before, {"sigma2": "9"}, "9999")
    assert visitor.type("n", 999).text("[role=alert]") == ""
    assert visitor.link == {"n": "999", "sigma2": "9"}


def test_a_message_outlives_the_click_that_sent_the_bad_value(at):
    visitor = at()
    visitor.fill("#n-input", "5000")
    assert "seed" in visitor.click("New sample").link
    assert "got '5000'" in visitor.text("[role=alert]")


def test_markup_in_a_link_stays_text(at):
    visitor = at("n=<img src=x id=intruder>")
    assert "<img" in visitor.text("[role=alert]")
    assert visitor.page.locator("#intruder").count() == 0 and len(visitor.rows()) == 4


def test_clicking_a_thin_line_opens_its_set(at):
    visitor, run = at("B=100&max_degree=1"), simulate(Settings(B=100, max_degree=1))
    lowest = run.train[:, 1].argmin()
    visitor.page.mouse.click(*visitor.pixel("error-plot", 1, run.train[lowest, 1]))
    assert visitor.settle().link["set"] == str(lowest)
    assert_allclose(visitor.traces("fit-plot")["training points"], run.training_set(lowest)[1])


def test_one_click_opens_the_wildest_set(at):
    wildest = simulate(Settings()).test[:, 5].argmax()
    assert at("on=average").click("Open the wildest set").link["set"] == str(wildest)


def test_a_drag_keeps_one_request_in_flight_and_ends_on_its_last_value(at):
    visitor, flying, most = at("B=20000&max_degree=12"), set(), []
    page = visitor.page
    page.on("request", lambda r: r.method == "POST" and (flying.add(r), most.append(len(flying))))
    page.on("response", lambda response: flying.discard(response.request))
    box = page.locator("#n [type=range]").bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 10, steps=60)
    assert "sharpen on release" in visitor.settle().page.text_content("#status")
    page.mouse.up()
    assert "20,000 sets" in visitor.settle().text("#error-table thead")
    assert (max(most), len(visitor.traces("fit-plot")["training points"])) == (1, 200)


def test_definitions_are_one_click_away(at):
    assert at().click("Definitions").page.locator("dialog[open] math").count() == 5


def test_a_long_value_pushes_nothing_off_a_phone(at):
    page = at("n=1000&sigma2=1e12&B=20", **PHONE).page
    for part in (page.get_by_role("button", name="All settings"), page.locator("#model input")):
        box = part.bounding_box()
        assert box["x"] + box["width"] <= 390
