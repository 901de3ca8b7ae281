"""The page on poor lines, behind proxies, in older browsers and inside other pages."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.browsers import new_context
from tests.support.servers import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "part", ["_dash-layout", "_dash-dependencies", "gate.js", "bundles/plotly"]
)
def test_a_dropped_part_of_the_page_is_asked_for_again(at, part):
    visitor = at(
        "B=40", prepare=lambda page: page.route(re.compile(part), lambda r: r.abort(), times=1)
    )
    assert len(visitor.traces("fit-plot")["training points"]) == 25
    visitor.forgive("." if part == "gate.js" else "net::ERR")


def test_controls_and_numbers_do_not_wait_for_the_graphs(browser, home):
    page, held = new_context(browser, {}).new_page(), []
    page.route(re.compile("bundles/plotly"), lambda route: held.append(route))
    page.goto(home, wait_until="commit")
    page.fill("#n-input", "50"), page.press("#n-input", "Enter")
    page.wait_for_url(re.compile("n=50"), wait_until="commit")
    assert "Training" in page.inner_text("#error-table") and not page.is_visible(".js-plotly-plot")
    held[0].continue_()
    page.wait_for_selector("#fit-plot .js-plotly-plot")
    page.context.close()


@pytest.mark.parametrize("status", [401, 403])
def test_a_login_proxy_leads_to_a_reload_that_loses_nothing(at, status):
    visitor, refused = at("B=40"), []
    page, callback = visitor.page, re.compile("_dash-update-component")
    page.route(callback, lambda route: refused.append(route.fulfill(status=status)))
    page.fill("#n-input", "50"), page.press("#n-input", "Enter")
    page.get_by_text("signed out").wait_for()
    page.wait_for_timeout(1000)
    assert len(refused) == 1
    page.unroute(callback)
    with page.expect_navigation():
        page.click("#reload")
    assert visitor.settle().link["n"] == "50"
    visitor.forgive(f"{status}|Callback|body stream")  # Dash reads a 401 twice


def test_play_needs_nothing_that_safari_16_lacks(at):
    newer = "delete Element.prototype.checkVisibility; delete Promise.withResolvers"
    visitor = at("view=estimators&B=30&folds=2", prepare=lambda page: page.add_init_script(newer))
    visitor.click("Play").page.wait_for_url(re.compile("fold=2"))
    assert visitor.faults == []


def test_an_embed_works_in_a_sandboxed_frame_of_another_origin(browser, home):
    flags = re.search('sandbox="(.*?)"', (ROOT / "docs/settings.md").read_text("utf-8"))[1]
    link = f"{home}?embed=1&B=40&controls=n,layers"

    class Course(BaseHTTPRequestHandler):
        def do_GET(self):
            (
                self.send_response(200),
                self.send_header("Content-Type", "text/html"),
                self.end_headers(),
            )
            self.wfile.write(
                f'<iframe sandbox="{flags}" src="{link}" width=1100 height=700>'.encode()
            )

    with HTTPServer(("127.0.0.1", 0), Course) as course:
        threading.Thread(target=course.serve_forever, daemon=True).start()
        page = new_context(browser, {}).new_page()
        page.goto(f"http://localhost:{course.server_port}/")
        course.shutdown()
    frame, entries = page.frame_locator("iframe"), page.evaluate("history.length")
    frame.locator("#n-input").fill("50"), frame.locator("#n-input").press("Enter")
    frame.get_by_role("img", name="50 points").wait_for()
    frame.locator("[data-plot=fit-plot] summary").click()
    with page.expect_download() as started:
        frame.get_by_role("button", name="Download SVG: One training set").click()
    assert b"n = 50" in started.value.path().read_bytes()
    assert page.evaluate("history.length") == entries
    page.context.close()
