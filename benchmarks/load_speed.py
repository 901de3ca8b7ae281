"""A class of 200 on loopback. The visitors share the machine's cores with the server."""

import math
import random
import re
import time

import numpy as np
from playwright.sync_api import sync_playwright

from tests.support import browsers
from tests.support.servers import Server, callback, gunicorn, lab

from .timing import ms, report
from .visitors import HEADERS, connect, post, see_through, together

VISITORS, PAUSE, SECONDS = 200, 4, 20
HEAVIEST = "n=200&B=20000&max_degree=15&learner=knn&formula=sin(x)"
CHANGES = {
    "n": lambda chance: chance.randint(10, 100),
    "sigma2": lambda chance: chance.randint(0, 200) / 2,
    "B": lambda chance: chance.choice([100, 1000, 5000, 10_000]),
    "max_degree": lambda chance: chance.randint(0, 10),
    "c2": lambda chance: chance.randint(-30, 30) / 10,
}


def main() -> None:
    with lab("--workers", "2") as server:
        _classroom(server, heavy=0, limit=0.15)
        _classroom(server, heavy=2, limit=1)
        _first_visits(server)
        _bytes_of_two_visits(server)
        _slow_line(server)
        _memory(server)
    _throughput()


def _classroom(server: Server, heavy: int, limit: float) -> None:
    end = time.monotonic() + SECONDS

    def visit(number: int) -> list[float]:
        chance, times = random.Random(number + 1000 * heavy), []
        with connect(server) as connection:
            while number >= VISITORS and time.monotonic() < end:
                see_through(connection, f"{HEAVIEST}&seed={chance.getrandbits(40)}", end)
            for due in np.arange(time.monotonic() + chance.uniform(0, PAUSE), end, PAUSE):
                time.sleep(max(0, due - time.monotonic()))
                name = chance.choice(list(CHANGES))
                change = [name, str(CHANGES[name](chance))]
                times.append(see_through(connection, f"seed={number}", end, changes=[change])[0])
        return times

    p95 = np.quantile(np.concatenate(together(visit, VISITORS + heavy)), 0.95)
    what = f"{VISITORS} visitors, and {heavy} sending the heaviest request"
    report(what, f"no errors, p95 {ms(p95)}", f"under {ms(limit)}", p95 < limit)


def _first_visits(server: Server) -> None:
    with connect(server) as connection:
        connection.request("GET", "/")
        index = connection.getresponse().read().decode()
    paths = [
        "/",
        *re.findall(r'(?:src|href)="(/[^"]+)"', index),
        "/_dash-layout",
        "/_dash-dependencies",
    ]

    def visit(number: int) -> float:
        time.sleep(10 * number / VISITORS)
        start = time.perf_counter()
        with connect(server) as connection:
            for path in paths:
                connection.request("GET", path, headers=HEADERS)
                response = connection.getresponse()
                assert response.read() and response.status == 200, path
            post(connection, callback())
        return time.perf_counter() - start

    report(
        f"{VISITORS} first visits in 10 s",
        f"all served, the slowest in {ms(max(together(visit, VISITORS)))}",
    )


def _bytes_of_two_visits(server: Server) -> None:
    with sync_playwright() as playwright:
        page, sizes = browsers.launch(playwright).new_page(), []
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on(
            "Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"])
        )
        for visit, limit in (("first", 2300), ("second", 150)):
            page.goto("about:blank")
            sizes.clear()
            start = time.perf_counter()
            page.goto(server.url)
            page.wait_for_selector("body[data-settled]")
            took, total = time.perf_counter() - start, sum(sizes) / 1000
            report(f"{visit} visit", f"{total:,.0f} KB, {ms(took)}", f"{limit:,} KB", total < limit)


def _slow_line(server: Server) -> None:
    with sync_playwright() as playwright:
        page = browsers.launch(playwright).new_page()
        network, rates = page.context.new_cdp_session(page), {"downloadThroughput": 125_000}
        network.send("Network.enable")
        line = {"offline": False, "latency": 50, "uploadThroughput": 125_000, **rates}
        network.send("Network.emulateNetworkConditions", line)
        start = time.perf_counter()
        page.goto(server.url, wait_until="commit")
        page.wait_for_selector("#error-table td")
        took = time.perf_counter() - start
        report("at 1 Mbit/s, controls and numbers", f"{took:.1f} s", "6 s", took < 6)
        page.wait_for_selector("body[data-settled]")
        report("and the graphs", f"{time.perf_counter() - start:.1f} s")


def _memory(server: Server, requests: int = 10_000, rounds: int = 4) -> None:
    def browse(seed: int) -> None:
        chance = random.Random(seed)
        with connect(server) as connection:
            for _ in range(requests // rounds // 4):
                view = chance.choice(["errors", "errors", "bias", "hands"])
                link = (
                    f"view={view}&seed={chance.getrandbits(40)}&B=2000&n={chance.randint(12, 90)}"
                )
                f = chance.choice(["coefficients=20,-8,", "formula=5sin(x/2)%2B"])
                post(connection, callback(link=f"{link}&{f}{chance.random():.6f}"))

    sizes = []
    for turn in range(rounds):
        together(lambda number, turn=turn: browse(4 * turn + number), 4)
        sizes.append(max(worker.memory_info().rss for worker in server.workers()) / 1e6)
    is_flat = sizes[-1] < min(500, 1.1 * sizes[1])
    result = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    report(
        f"largest worker over {requests:,} different requests", result, "flat, under 500", is_flat
    )


def _throughput() -> None:
    """With a new seed no simulation comes from a cache, and with a new f no expectation does."""

    def plain(seed: int) -> dict:
        outputs = [("fit-plot", "figure"), ("error-plot", "figure"), ("error-table", "children")]
        return {
            "output": f"..{'...'.join(map('.'.join, outputs))}..",
            "outputs": [{"id": name, "property": part} for name, part in outputs],
            "inputs": [
                {"id": name, "property": "value", "value": value}
                for name, value in (("n", 25), ("seed", seed))
            ],
            "changedPropIds": ["seed.value"],
        }

    def rate(module: str, ask, seconds: int = 8) -> float:
        def hammer(number: int) -> int:
            end, count = time.monotonic() + seconds, 0
            while time.monotonic() < end:
                with connect(server) as connection:  # afresh, so that both workers get work
                    ask(connection, number * 10**6 + (count := count + 1))
            return count

        with gunicorn(module, "--workers", "2") as server:
            time.sleep(2)  # for the second worker to start
            start = time.monotonic()
            return sum(together(hammer, 8)) / (time.monotonic() - start)

    def to_the_end(link):
        return lambda connection, seed: see_through(connection, link(seed), math.inf)

    theirs = rate("benchmarks.plain_dash:server", lambda line, seed: post(line, plain(seed)))
    for what, link in (
        ("a new seed", "seed={}".format),
        ("a new seed, f and n", lambda s: f"seed={s}&coefficients=20,-8,1.{s}1&n={20 + s % 11}"),
    ):
        ours = rate("app:server", to_the_end(link))
        result = f"{ours:.0f} against the plain page's {theirs:.1f}: {ours / theirs:.1f}×"
        report(f"final pictures a second, each with {what}", result, "10×", ours >= 10 * theirs)
