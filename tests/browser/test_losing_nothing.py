"""Back undoes, reload restores, refused text stays, and scrolling changes nothing."""

import re

import numpy as np
import pytest

from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow

CALLBACK = re.compile("_dash-update-component")
UP = np.array([3, -140])


def test_a_swipe_scrolls_the_controls_and_moves_no_slider(at):
    visitor = at(**PHONE).click("All settings")
    for slider in ("#c2 [type=range]", "#B [type=range]"):
        start = visitor.middle(slider) - np.array([60, 0])
        visitor.swipe(start, start + UP)
    assert (
        visitor.link == {}
        and visitor.page.eval_on_selector("#experiment", "e => e.scrollTop") > 150
    )
    visitor.page.wait_for_timeout(300)
    visitor.page.touchscreen.tap(*visitor.middle("#sigma2 [type=range]"))
    assert visitor.settle().link == {"sigma2": "50"}


def test_a_swipe_over_the_graph_leaves_x0_alone(at):
    visitor = at("view=bias&x0=2&on=along", **PHONE)
    start = visitor.middle("#spread-plot")
    assert visitor.swipe(start, start + np.array([70, 5])).link["x0"] != "2"
    x0 = visitor.link["x0"]
    assert visitor.swipe(start, start + UP).link["x0"] == x0


def test_a_refused_formula_is_taken_once_the_range_suits_it(at):
    visitor = at().type("formula", "10 log(x)")
    assert visitor.text("#alert") and visitor.link == {}
    visitor.page.reload()
    visitor.settle().page.click("#more summary")
    assert visitor.type("n", 30).value("formula") == "10 log(x)"
    assert visitor.type("x_min", 1).link == {"n": "30", "formula": "10 log(x)", "x_min": "1"}
    assert visitor.text("#alert") == "" and not visitor.page.locator("[aria-invalid]").count()


def test_the_ends_of_the_range_can_be_typed_in_either_order(at):
    visitor = at("x_max=12").type("x_min", 20)
    assert "Lowest x must be below Highest x" in visitor.text("#alert")
    assert visitor.type("x_max", 30).link == {"x_min": "20", "x_max": "30"}


@pytest.mark.parametrize("jump", ["Sine", "Reset", "Start here"])
def test_back_undoes_a_jump(at, jump):
    visitor = at("sigma2=9")
    visitor.page.fill("#n-input", "40")
    after = visitor.click(jump).link
    visitor.page.go_back()
    assert visitor.settle().link == {"n": "40", "sigma2": "9"} and visitor.value("n") == "40"
    visitor.page.go_forward()
    assert visitor.settle().link == after


def test_the_presets_take_no_keys_but_a_press(at):
    visitor = at("formula=x^3&x_max=2")
    visitor.page.focus("#presets button")
    assert visitor.press("ArrowDown").link == {"formula": "x^3", "x_max": "2"}


def test_a_change_during_an_outage_outlasts_a_reload(at):
    visitor = at("sigma2=9")
    page = visitor.page
    page.route(CALLBACK, lambda route: route.abort())
    page.fill("#n-input", "77")
    page.press("#n-input", "Enter")
    page.get_by_text("not answering").wait_for()
    page.reload()
    page.unroute(CALLBACK)
    assert visitor.settle().link == {"n": "77", "sigma2": "9"}
    visitor.faults.clear()


def test_a_long_link_travels_in_the_fragment(at):
    points = ",".join(f"{1990 + i * 0.1501:.4f}:{i * 1.2345:.4f}" for i in range(200))
    visitor = at("view=hands&x_min=1990&x_max=2020&coefficients=0,0.06&B=5")
    visitor.page.evaluate("points => lab.gate.change('points', points)", points)
    before = visitor.settle().click("Pin").click("Hide truth").link
    assert "?" not in visitor.page.url and len(visitor.page.url) > 8200
    visitor.page.reload()
    assert visitor.settle().link == before
    assert len(visitor.traces("hands-plot")["training points"]) == 200


def test_an_embedded_lesson_leaves_its_page_alone_and_shows_its_controls(at, home):
    page = at().page
    link = f"{home}?embed=1&lesson=optimism&step=3&answer=2&controls=n,model"
    course = f'<p style="height:3000px"></p><iframe src="{link}" width=760 height=760></iframe>'
    page.route(f"{home}course", lambda route: route.fulfill(body=course, content_type="text/html"))
    page.goto(f"{home}course")
    frame = page.frame_locator("iframe")
    frame.locator("body[data-settled]").wait_for(state="attached")
    assert page.evaluate("scrollY") == 0
    assert frame.locator("#n [type=range]").bounding_box()["width"] > 100
    assert frame.locator("#model [type=range]").is_visible()


def test_a_new_tab_starts_at_its_top(at):
    visitor = at("on=more,average,picks,scatter&B=50")
    visitor.page.eval_on_selector("main", "main => main.scrollTop = 400")
    visitor.click("Estimators", role="tab")
    assert visitor.page.eval_on_selector("main", "main => main.scrollTop") == 0


def test_a_long_seed_is_not_clipped(at):
    page = at("seed=2027000123").page
    assert page.eval_on_selector("#seed-input", "box => box.scrollWidth <= box.clientWidth")


def test_quick_taps_each_add_a_point(at):
    visitor = at("view=hands&model=1&points=1:10,9:30", **PHONE)
    for place in [visitor.pixel("hands-plot", x, 45) for x in (1, 3, 5, 7)]:
        visitor.page.touchscreen.tap(*place)
    assert len(visitor.settle().link["points"].split(",")) == 6


def test_the_theme_stays_in_the_browser_and_can_follow_the_device_again(at):
    visitor = at("theme=dark&design=grid")
    page = visitor.page
    assert page.get_attribute("html", "data-theme") == "dark"
    assert visitor.choose("theme", "Auto").link == {"design": "grid"}
    assert page.get_attribute("html", "data-theme") == "light"
    assert visitor.choose("theme", "Dark").link == {"design": "grid"}
    page.reload()
    assert visitor.settle().page.get_attribute("html", "data-theme") == "dark"
