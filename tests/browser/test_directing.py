"""Layers, zoom, one graph alone, the gallery, and what a drag draws."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.support.visitor import PHONE


def test_a_legend_is_a_switch(at):
    visitor = at().click("other fits").click("in-sample")
    assert visitor.link == {"off": "others,in_sample"}
    assert "in-sample" not in visitor.traces("error-plot")
    visitor.in_menu("fit-plot").get_by_text("Only the points").click()
    assert list(visitor.settle().traces("fit-plot")) == ["training points"]


@pytest.mark.touch
def test_a_phone_has_the_layers_in_a_menu(at):
    visitor = at(**PHONE)
    menu = visitor.in_menu("error-plot")
    menu.get_by_text("Errors as roots").tap()
    menu.get_by_role("button", name="each set").tap()
    assert visitor.settle().link == {"root": "1", "off": "each"}


def test_a_graph_fills_the_screen(at):
    visitor = at().click("Fill the screen: Many training sets")
    assert visitor.area("error-plot") > 500_000 and not visitor.page.is_visible("#fit-plot")
    assert visitor.link == {"fill": "error-plot"} and visitor.press("Escape").link == {}
    assert visitor.area("error-plot") < 200_000


def test_an_axis_is_zoomed_by_dragging_along_it_or_by_typing(at):
    visitor = at()
    page, (left, low), (_, high) = (
        visitor.page,
        *(visitor.pixel("error-plot", -0.4, y) for y in (20, 60)),
    )
    page.mouse.move(left - 15, low)
    page.mouse.down()
    page.mouse.move(left - 15, high, steps=4)
    page.mouse.up()
    assert_allclose(np.array(visitor.settle().link["zoom"].split(":")[2:], float), [20, 60], atol=1)
    visitor.in_menu("error-plot")
    visitor.fill("[name='zoom:error-plot:y']", "25 to 35")
    assert visitor.press("Enter").link == {"zoom": "error-plot:y:25:35"}
    assert visitor.click("Unzoom").link == {}


def test_an_example_opens_from_the_gallery(at):
    visitor = at("sigma2=3").click("Examples")
    visitor.page.get_by_role("button", name="The two-point sine").click()
    assert "test error 1.88" in visitor.settle().text("#sum")


def test_a_nudged_picture_is_the_one_that_plotly_would_draw(at):
    visitor = at("B=500")
    shapes = """() => [...document.querySelectorAll(".stage .trace")].map((trace) => [
      [...trace.querySelectorAll(".point")].map((point) => point.getAttribute("transform")).join(),
      ...["width", "height", "x", "y"].map((side) => trace.getBBox()[side]),
    ])"""
    visitor.page.evaluate("() => { window.react = Plotly.react; Plotly.react = async () => {}; }")
    before, nudged = visitor.page.evaluate(shapes), visitor.type("n", 31).page.evaluate(shapes)
    wanted = at("B=500&n=31").page.evaluate(shapes)
    assert nudged != before
    for ours, theirs in zip(nudged, wanted, strict=True):
        places = (np.array(re.findall(r"-?[\d.]+", each[0]), float) for each in (ours, theirs))
        assert_allclose(*places, atol=0.02)
        assert_allclose(ours[1::2], theirs[1::2], atol=1.5)


def test_cross_validation_plays_through_its_folds(at):
    visitor = at("view=estimators&folds=3&B=40")
    assert len(visitor.click("Next fold").traces("fold-plot")["held out"]) == 8
    visitor.page.get_by_role("button", name="Play").click()
    visitor.page.wait_for_function("() => lab.controls.value('fold') === '3'")
