import pytest
from numpy.testing import assert_allclose

from core import Settings, simulate
from tests.support.visitor import LAPTOP, PHONE


def test_bias_and_variance(at):
    visitor = at().click("Bias and variance", role="tab").click("point x₀")
    visitor.page.mouse.click(*visitor.pixel("spread-plot", 9, 20))
    assert visitor.settle().link == {"view": "bias", "on": "x0", "x0": "9"}
    assert "bias² 0 " in visitor.focus_on("cubic").text("#spread-plot-caption")
    visitor.page.get_by_role("button", name="Play").click()
    visitor.page.wait_for_function("() => lab.controls.value('fits') === '3'")
    assert int(visitor.click("Stop").value("fits")) < 10


def test_fresh_data_for_a_frozen_fit(at):
    visitor = at("view=hands").click("Optimism")
    frozen = visitor.traces("hands-plot")["quintic"]
    drawn = visitor.click("New y, same x").click("New y, same x ×100").traces("redraw-plot")
    assert len(drawn["New y, same x"]) == 101
    assert_allclose(drawn["New y, same x"][-1], drawn["in-sample"][0], rtol=0.1)
    assert visitor.traces("hands-plot")["quintic"] == frozen
    assert [row[3] for row in visitor.rows("optimism-table")][:2] == ["2.00", "4.00"]


@pytest.mark.parametrize(
    "device", [LAPTOP, pytest.param(PHONE, marks=pytest.mark.touch)], ids=["mouse", "finger"]
)
def test_points_are_dragged_added_and_deleted(at, device):
    visitor = at("view=hands&model=1&points=1:10,5:5,9:30", **device)
    page, is_touch = visitor.page, device is PHONE
    page.locator("#hands-plot").scroll_into_view_if_needed()
    (x0, y0), (x1, y1) = visitor.pixel("hands-plot", 5, 5), visitor.pixel("hands-plot", 4, 40)
    if is_touch:
        touch = page.context.new_cdp_session(page)
        for kind, points in [("Start", [(x0, y0)]), ("Move", [(x1, y1)]), ("End", [])]:
            touches = [{"x": x, "y": y} for x, y in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    else:
        page.mouse.move(x0, y0)
        page.mouse.down()
        page.mouse.move(x1, y1, steps=5)
        page.mouse.up()
    assert_allclose(visitor.settle().traces("hands-plot")["training points"], [10, 40, 30], atol=1)

    tap = page.touchscreen.tap if is_touch else page.mouse.click
    tap(*visitor.pixel("hands-plot", 7, 0))
    assert len(visitor.settle().link["points"].split(",")) == 4
    first = visitor.pixel("hands-plot", 1, 10)
    tap(*first)
    tap(*first)
    assert_allclose(visitor.settle().traces("hands-plot")["training points"], [40, 30, 0], atol=1)


def test_sample_size(at):
    visitor = at("view=size").click("quadratic")
    assert {"linear", "quadratic", "quintic"} <= visitor.traces("size-plot").keys()
    assert "quadratic from n" in visitor.text("#size-takeaways")
    assert not visitor.page.is_visible("#B")


def test_estimators(at):
    visitor = at("view=estimators")
    visitor.page.click("#estimators summary")
    visitor.click("BIC").click("Hold-out").press("Escape")
    assert [row[0] for row in visitor.rows("picks-table")][:3] == ["K-fold", "Leave-one-out", "BIC"]
    assert not visitor.page.is_visible("#holdout")
    drawn = visitor.type("folds", 25).traces("estimate-plot")
    assert_allclose(drawn["K-fold"], drawn["LOO"])
    assert_allclose(drawn["test"], simulate(Settings(B=1)).test[0])
