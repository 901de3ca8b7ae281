import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from .browsers import new_context

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Visitor:
    """One person at the page. `faults` collects console errors and requests to other hosts."""

    def __init__(self, browser, url, prepare=lambda page: None, **options):
        self.page = new_context(browser, LAPTOP | options).new_page()
        self.page.set_default_timeout(20_000)
        self.faults = []
        home = urlsplit(url).netloc
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.faults.append(m.text))
        self.page.on("request", lambda request: self._check_host(request.url, home))
        prepare(self.page)
        self.page.goto(url)
        self.settle()

    def _check_host(self, url, home):
        if url.startswith("http") and urlsplit(url).netloc != home:
            self.faults.append(f"request to {url}")

    def forgive(self, pattern):
        """Faults that the test itself caused."""
        self.faults[:] = [fault for fault in self.faults if not re.search(pattern, fault)]

    def settle(self):
        self.page.wait_for_selector("body[data-settled]", state="attached")
        return self

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        return self.settle()

    def fill(self, selector, text):
        """With real keys, since Firefox sends no change for text that a script has put in."""
        self.page.locator(selector).select_text()
        self.page.press(selector, "Backspace")
        self.page.keyboard.type(str(text))

    def type(self, name, text):
        self.fill(f"#{name}-input", text)
        self.page.press(f"#{name}-input", "Enter")
        return self.settle()

    def choose(self, name, label):
        self.page.select_option(f"#{name}-input", label=label)
        return self.settle()

    def focus_on(self, model):
        """Move the large slider, as its keys do."""
        self.page.press("#model [type=range]", "Home")
        for _ in range(30):
            if self.settle().text("#model-name").endswith(model):
                return self
            self.page.press("#model [type=range]", "ArrowRight")
        raise AssertionError(f"The slider has no {model}.")

    def in_menu(self, plot):
        self.page.click(f"[data-plot={plot}] summary")
        return self.page.locator(f"[data-plot={plot}] .sheet")

    def swipe(self, start, end, steps=8):
        session = self.page.context.new_cdp_session(self.page)
        for step, (x, y) in enumerate(np.linspace(start, end, steps).tolist()):
            event = {
                "type": "touchMove" if step else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            session.send("Input.dispatchTouchEvent", event)
        self.page.wait_for_timeout(150)  # or the page would be flung on
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.settle()

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def area(self, plot):
        """Inside the axes, in square pixels."""
        size = "g => g._fullLayout._size.w * g._fullLayout._size.h"
        return self.page.eval_on_selector(f"#{plot} .js-plotly-plot", size)

    def press(self, key):
        self.page.keyboard.press(key)
        return self.settle()

    def text(self, selector):
        return self.page.inner_text(selector)

    def value(self, name):
        return self.page.input_value(f"#{name}-input")

    @property
    def link(self):
        """The address bar's settings, once it has caught up."""
        self.page.wait_for_function("() => location.href === lab.address.full()")
        address = urlsplit(self.page.evaluate("() => location.href"))
        return dict(parse_qsl(address.query or address.fragment))

    def rows(self, table="error-table"):
        cells = "rows => rows.map(r => [...r.cells].map(c => c.innerText.trim()))"
        rows = self.page.eval_on_selector_all(f"#{table} tbody tr", cells)
        return [[cell.replace("\xa0", " ") for cell in row] for row in rows]

    def traces(self, plot):
        """The drawn y values, by trace name."""
        self.page.locator(f"#{plot}").scroll_into_view_if_needed()
        self.page.wait_for_selector(f"#{plot} .js-plotly-plot")
        return self.page.eval_on_selector(
            f"#{plot} .js-plotly-plot",
            "g => Object.fromEntries(g._fullData.map(t => [t.name, Array.from(t.y)]))",
        )

    def pixel(self, plot, x, y):
        return self.page.eval_on_selector(
            f"#{plot} .js-plotly-plot",
            """(g, [x, y]) => {
              const { xaxis, yaxis } = g._fullLayout, { left, top } = g.getBoundingClientRect();
              return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)];
            }""",
            [float(x), float(y)],
        )

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).click()
        return started.value.path().read_bytes()
