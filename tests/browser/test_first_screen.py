from numpy.testing import assert_allclose

from core import Settings, simulate
from tests.support.visitor import PHONE


def test_the_reference_experiment_fits_on_a_laptop(at):
    visitor, run = at(), simulate(Settings())
    assert_allclose([float(row[6]) for row in visitor.rows()], run.average.test, rtol=1e-3)
    assert visitor.rows()[2][0] == "quadratic best"
    for part in (
        "n",
        "sigma2",
        "B",
        "max_degree",
        "c5",
        "seed",
        "fit-plot",
        "error-plot",
        "error-table",
    ):
        box = visitor.page.locator(f"#{part}").bounding_box()
        assert box["y"] + box["height"] <= 768 and box["x"] + box["width"] <= 1366, part
    assert_allclose(visitor.traces("fit-plot")["training points"], run.training_set(0)[1])
    assert_allclose(visitor.traces("average-plot")["average"][-1], run.average.test[5], rtol=1e-6)


def test_a_phone_shows_a_slider_with_its_graph(at):
    page = at(**PHONE).page
    plot, slider = (page.locator(s).bounding_box() for s in ("#fit-plot", "#n [type=range]"))
    assert 0 < plot["y"] + plot["height"] <= slider["y"] <= 844 - slider["height"]


def test_the_address_holds_the_state_without_filling_the_history(at):
    visitor = at()
    length = visitor.page.evaluate("() => history.length")
    visitor.type("n", 40).click("New sample").choose("model", "cubic").click("Next training set")
    visitor.page.focus("#c3 [type=range]")
    visitor.press("ArrowRight")
    assert visitor.link.keys() == {"n", "seed", "model", "set", "coefficients"}
    assert visitor.page.evaluate("() => history.length") == length
    elsewhere = at(visitor.page.url.partition("?")[2])
    assert elsewhere.rows() == visitor.rows()
    assert elsewhere.text("#fit-plot-caption") == visitor.text("#fit-plot-caption")
    assert visitor.click("Reset").link == {}


def test_copy_link_needs_no_secure_clipboard(at):
    visitor = at("n=33")
    visitor.page.evaluate("() => delete Navigator.prototype.clipboard")
    visitor.click("Copy link").page.click("#more summary")
    visitor.page.press("#formula-input", "Control+v")
    assert visitor.value("formula").endswith("/?n=33")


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
    visitor.page.fill("#n-input", "5000")
    assert "seed" in visitor.click("New sample").link
    assert "got '5000'" in visitor.text("[role=alert]")


def test_markup_in_a_link_stays_text(at):
    visitor = at("n=<img src=x id=intruder>")
    assert "<img" in visitor.text("[role=alert]")
    assert visitor.page.locator("#intruder").count() == 0 and len(visitor.rows()) == 6


def test_clicking_a_thin_line_opens_its_set(at):
    visitor, run = at("B=100&max_degree=1"), simulate(Settings(B=100, max_degree=1))
    lowest = run.train[:, 1].argmin()
    visitor.page.mouse.click(*visitor.pixel("error-plot", 1, run.train[lowest, 1]))
    assert visitor.settle().link["set"] == str(lowest)
    assert_allclose(visitor.traces("fit-plot")["training points"], run.training_set(lowest)[1])


def test_one_click_opens_the_wildest_set(at):
    wildest = simulate(Settings()).test[:, 5].argmax()
    assert at().click("Open the wildest set").link == {"model": "5", "set": str(wildest)}


def test_a_drag_keeps_one_request_in_flight_and_ends_on_its_last_value(at):
    visitor, flying, most = at("B=20000&max_degree=12"), set(), []
    page = visitor.page
    page.on("request", lambda r: r.method == "POST" and (flying.add(r), most.append(len(flying))))
    page.on("response", lambda response: flying.discard(response.request))
    box = page.locator("#n [type=range]").bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 10, steps=60)
    assert "sharpen on release" in visitor.settle().text("#status")
    page.mouse.up()
    assert "20,000 training sets" in visitor.settle().text("#error-table caption")
    assert (max(most), len(visitor.traces("fit-plot")["training points"])) == (1, 200)


def test_definitions_are_one_click_away(at):
    assert at().click("Definitions").page.locator("dialog[open] math").count() == 5
