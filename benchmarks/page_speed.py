"""Key presses and drags in Chromium, beside a plain Dash page."""

import statistics
import time

from playwright.sync_api import Page, sync_playwright

from core.learners import LEARNERS
from tests.support import browsers
from tests.support.servers import gunicorn, lab

from .timing import ms, report

# Watch from outside: a paint is a frame in which a curve moved, and a request is a fetch.
WATCH = """() => {
  window.seen = { paints: [], flying: 0, mostFlying: 0, key: 0 };
  addEventListener("keydown", (event) => (seen.key = event.timeStamp), true);
  let isQueued = false;
  const afterFrame = new MessageChannel();
  afterFrame.port1.onmessage = () => { seen.paints.push(performance.now()); isQueued = false; };
  const curves = new MutationObserver((changes) => {
    const hasMoved = ({ target, oldValue }) =>
      target.matches(".js-line") && target.getAttribute("d") !== oldValue;
    if (isQueued || !changes.some(hasMoved)) return;
    isQueued = true;
    requestAnimationFrame(() => afterFrame.port2.postMessage(0));
  });
  for (const graph of document.querySelectorAll(".js-plotly-plot")) {
    const { top, height } = graph.getBoundingClientRect();
    if (!height || top + height / 5 > innerHeight) continue;
    curves.observe(graph, { subtree: true, attributeFilter: ["d"], attributeOldValue: true });
  }
  const original = fetch;
  window.fetch = (...call) => {
    seen.mostFlying = Math.max(seen.mostFlying, ++seen.flying);
    return original(...call).finally(() => seen.flying--);
  };
}"""
VIEWS = {"bias": 2, "hands": 2, "size": 2, "estimators": 3}


def main() -> None:
    with sync_playwright() as playwright, lab() as ours:
        browser = browsers.launch(playwright)
        assert browser, browsers.ADVICE

        def opened(url: str) -> Page:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(url)
            page.wait_for_selector(".js-plotly-plot .scatterlayer .trace", state="attached")
            page.wait_for_selector("body[data-settled]" if ours.url in url else "body")
            page.wait_for_timeout(800)
            page.evaluate(WATCH)
            return page

        with gunicorn("benchmarks.plain_dash:server") as plain, opened(plain.url) as page:
            theirs = _key_to_paint(page, "#n [role=slider]", rest=1200)
            paints, flying = _drag(page, "#n [role=slider]", 300)
            report("plain Dash page, drag", f"{paints:.1f} paints a second, {flying} in flight")
        with opened(ours.url) as page:
            first = _key_to_paint(page, "#n [type=range]")
        result = f"{ms(first)} against {ms(theirs)}: {theirs / first:.1f}×"
        report("key press to paint", result, "3×", theirs >= 3 * first)

        for index, (view, most) in enumerate(VIEWS.items()):
            # Another f each time, so that no view finds its numbers cached.
            with opened(f"{ours.url}?view={view}&coefficients=20,-8,1.{index + 1}") as page:
                took = _key_to_paint(page, "#n [type=range]")
            result = f"{ms(took)}: {took / first:.1f}× the first screen"
            report(f"key press to paint, {view}", result, f"within {most}×", took <= most * first)

        for learner in LEARNERS:
            with opened(f"{ours.url}?learner={learner}&B=1") as page:
                start = time.perf_counter()
                page.evaluate("lab.gate.change('apply', 'B=5000&n=26&sigma2=24')")
                page.wait_for_selector("body[data-settled]")
                took = time.perf_counter() - start
            report(f"the final picture, {learner}", ms(took), "2 s", took <= 2)

        drags = [("", name) for name in ("n", "sigma2", "max_degree", "c2")]
        drags += [(f"view={view}", "n") for view in VIEWS]
        drags += [(f"learner={name}", "n") for name in list(LEARNERS)[1:]]
        for query, name in [*drags, ("n=200&B=20000&max_degree=15", "sigma2")]:
            with opened(f"{ours.url}?{query}") as page:
                paints, flying = _drag(page, f"#{name} [type=range]")
                page.wait_for_function("() => !lab.gate.isAnswering")
                page.wait_for_timeout(300)
                box = page.input_value(f"#{name} [type=text]")
                assert page.evaluate(f"lab.controls.value('{name}')") == box, (
                    "a stale value is shown"
                )
            result = f"{paints:.1f} paints a second, {flying} in flight"
            least = 10 if query else 25
            is_met = paints >= least and flying == 1
            report(f"drag {name} {query}", result, f"{least}, and 1", is_met)


def _key_to_paint(page: Page, slider: str, rest: int = 600) -> float:
    page.focus(slider)
    times = []
    for _ in range(9):
        page.keyboard.press("ArrowRight")
        page.wait_for_function("() => seen.paints.at(-1) > seen.key", polling=200)
        page.wait_for_timeout(rest)
        times.append(page.evaluate("seen.paints.find((at) => at > seen.key) - seen.key") / 1000)
    return statistics.median(times)


def _drag(page: Page, slider: str, reach: float = 0, seconds: float = 3) -> tuple[float, int]:
    """Sweep to and fro, at up to 60 moves a second."""
    box, session = page.locator(slider).bounding_box(), page.context.new_cdp_session(page)
    left, y, reach = box["x"] + 8, box["y"] + box["height"] / 2, reach or box["width"] - 16
    page.mouse.move(left, y)
    page.mouse.down()
    start, began = page.evaluate("performance.now()"), time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        x = left + reach * (1 - abs(2 * (1.7 * elapsed / seconds % 1) - 1))
        session.send(
            "Input.dispatchMouseEvent",
            {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1},
        )
        time.sleep(max(0, began + elapsed + 1 / 60 - time.perf_counter()))
    end = page.evaluate("performance.now()")
    page.mouse.up()
    seen = page.evaluate("seen")
    return sum(start < at <= end for at in seen["paints"]) * 1000 / (end - start), seen[
        "mostFlying"
    ]
