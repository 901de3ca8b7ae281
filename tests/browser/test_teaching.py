import random

import pytest
from axe_playwright_python.sync_playwright import Axe

from components.views import VIEWS
from tests.support.visitor import PHONE

pytestmark = pytest.mark.slow


def test_presenting_by_keyboard(at):
    def type_size(visitor):
        return visitor.page.locator("#fit-plot .xtitle").bounding_box()["height"]

    visitor = at()
    usual = type_size(visitor)
    assert type_size(visitor.click("Present")) > 1.25 * usual
    assert not visitor.page.is_visible("#n") and visitor.press("c").page.is_visible("#n")
    assert visitor.press("ArrowRight").press("ArrowRight").press("ArrowLeft").link["set"] == "1"
    assert "seed" in visitor.press("n").link and visitor.press("ArrowDown").link["model"] == "4"
    assert "true f" not in visitor.press("h").text("body")
    assert "present" not in visitor.press("Escape").link


def test_downloads(at):
    visitor = at("B=10")
    visitor.in_menu("fit-plot")
    assert visitor.download("Download PNG: One training set").startswith(b"\x89PNG")
    visitor.in_menu("error-plot")
    assert b"in-sample" in visitor.download("Download SVG: Many training sets")
    assert visitor.click("Share").page.get_by_role("img", name="QR code").is_visible()
    assert len(visitor.download("Every set’s errors").splitlines()) == 61


def test_embed_mode_shows_one_view_and_the_chosen_controls(at):
    page = at("embed=1&view=bias&controls=n,fits,learner").page
    shown = page.eval_on_selector_all(".control:visible", "all => all.map(c => c.id)")
    assert shown == ["n", "learner", "fits"] and not page.is_visible("header")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault(at, theme):
    visitor = at(f"theme={theme}&example=1&point=1&lesson=optimism&view=errors&n=0&on=more")

    def faults():
        found = Axe().run(visitor.page).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], node["html"][:90]) for fault in serious for node in fault["nodes"]]

    assert faults() == []
    visitor.page.click("#alert")
    visitor.click("Close the lesson").page.click("#more summary")
    for view in VIEWS.values():
        visitor.click(view.tab, role="tab")
        assert faults() == [], view.tab
    for dialog in ("Definitions", "Examples", "Lessons", "Share"):
        visitor.click(dialog)
        assert faults() == [], dialog
        visitor.click("Close")


def test_no_view_is_wider_than_a_phone(at):
    sections = "more,coefficients,optimism,picks,editor"
    visitor = at(f"example=1&max_degree=15&B=200&design=grid&on={sections}", **PHONE)
    for view in VIEWS.values():
        visitor.page.tap("#show-tabs")
        visitor.page.get_by_role("tab", name=view.tab).tap()
        widths = visitor.settle().page.eval_on_selector_all(
            "html, main", "a => a.map(e => e.scrollWidth)"
        )
        assert max(widths) <= 390, view.tab
        is_cut = "all => all.some(panel => panel.scrollWidth > panel.clientWidth)"
        assert not visitor.page.eval_on_selector_all(".table-panel", is_cut), view.tab


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_through_the_controls(at, seed):
    visitor, chance = at("example=1&B=300"), random.Random(seed)
    page = visitor.page
    page.click("#more summary")
    for _ in range(50):
        controls = page.locator(
            ":is([data-key]:enabled:not([data-value=present], .fill, #start), #page [name])"
            ":not([inert] *):visible"
        )
        control = controls.nth(chance.randrange(controls.count()))
        match control.evaluate("element => element.type"):
            case "range":
                control.press(chance.choice(["Home", "End", "PageUp", "ArrowLeft"]))
            case "text":
                control.fill(chance.choice(["", "0", "3", "-1", "0.5", "17", "1e99", "sin(x)"]))
                control.press("Enter")
            case "select-one":
                control.select_option(index=chance.randrange(control.locator("option").count()))
            case _:
                control.press("Space")
        assert "refused that" not in visitor.settle().text("#alert")
    assert visitor.faults == []
