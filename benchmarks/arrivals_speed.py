"""A class arrives on costly settings that nothing has cached, and stays while they sharpen."""

import random
import time
from statistics import median
from urllib.parse import quote

from components.page.reply import reply
from components.page.request import Request
from components.server.lanes import FIRST_SECONDS
from core.budget import Budget
from tests.support.servers import Server, lab

from .timing import ms, report
from .visitors import connect, see_through, together

VISITORS, WITHIN, STAY = 100, 10, 20  # seconds
LONG_FORMULA = quote("+".join(f"sin({k}x)" for k in range(1, 23)))


def _neighbours(number: int) -> str:
    return f"learner=knn&sigma2=0.5&B=1000&n={30 + number}"


def _mixed(number: int) -> str:
    chance = random.Random(number)
    view = chance.choice(["errors", "bias", "hands", "size", "estimators"])
    learner = chance.choice(["polynomial", "ridge", "knn", "tree"])
    f = chance.choice([LONG_FORMULA, "20(x>5)", "10sin(3x)"])
    sizes = f"n={chance.randint(100, 1000)}&B=20000&max_degree=15&sigma2={chance.random():.3f}"
    return f"view={view}&learner={learner}&formula={f}&x_max={10 + number / 100}&{sizes}"


def main() -> None:
    _first_pictures()
    for what, link in (("nearest neighbours", _neighbours), ("every view and learner", _mixed)):
        with lab("--workers", "2") as server:
            time.sleep(3)  # for the second worker to start
            _arrive(server, what, link)


def _first_pictures() -> None:
    """What they cost, one at a time."""
    reply(Request(link="view=estimators&B=50&formula=sin(x)"))  # for the imports
    times = []
    for number in range(VISITORS):
        start = time.perf_counter()
        reply(Request(link=_mixed(number)), Budget(FIRST_SECONDS))
        times.append(time.perf_counter() - start)
    report("a costly first picture", f"median {ms(median(times))}, at most {ms(max(times))}")


def _arrive(server: Server, what: str, link) -> None:
    end = time.monotonic() + STAY

    def visit(number: int):
        with connect(server) as connection:
            time.sleep(random.Random(number).uniform(0, WITHIN))
            return see_through(connection, link(number), end)

    def slowest(request) -> float:
        times = []
        while (start := time.monotonic()) < end:
            with connect(server) as connection:
                request(connection)
            times.append(time.monotonic() - start)
            time.sleep(0.25)
        return max(times)

    def health(connection) -> None:
        connection.request("GET", "/health")
        assert connection.getresponse().status == 200

    jobs = [
        lambda: slowest(health),
        lambda: slowest(lambda c: see_through(c, f"seed={random.getrandbits(30)}", end + 10)),
        lambda: together(visit, VISITORS),
    ]
    to_health, to_default, visits = together(lambda number: jobs[number](), len(jobs))
    first, finished = max(first for first, _ in visits), sum(bool(last) for _, last in visits)
    report(f"{what}: slowest first picture", ms(first), "3 s", first < 3)
    report(f"{what}: slowest /health", ms(to_health), "1 s", to_health < 1)
    report(f"{what}: slowest final picture at the defaults", ms(to_default), "1 s", to_default < 1)
    report(f"{what}: final within {STAY} s", f"{finished} of {VISITORS}")
    before = sum(worker.cpu_times().user for worker in server.workers())
    time.sleep(2)
    after = sum(worker.cpu_times().user for worker in server.workers())
    report(f"{what}: work in the 2 s after all have left", ms(after - before))
