"""Visitors who ask as the page does, without a browser."""

import gzip
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from tests.support.servers import Server, callback

HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}


def connect(server: Server) -> "closing[HTTPConnection]":
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


def post(connection: HTTPConnection, body: dict, path: str = "_dash-update-component") -> bytes:
    """Any error stops the benchmark."""
    connection.request("POST", f"/{path}", json.dumps(body), HEADERS)
    response = connection.getresponse()
    content = response.read()
    assert response.status == 200, response.status
    return gzip.decompress(content) if response.getheader("Content-Encoding") else content


def see_through(connection: HTTPConnection, link: str, leaves: float, **first) -> tuple:
    """Seconds to the first picture, and to the final one if it comes before the visitor leaves."""
    start = time.monotonic()

    def ask(**request) -> dict:
        return json.loads(post(connection, callback(**request)))["response"]["reply"]["data"]

    picture, turn, waits = ask(link=link, **first), 1, 0
    assert picture["figures"] and not picture["alerts"], picture["alerts"]
    to_first = time.monotonic() - start
    while picture["provisional"] and time.monotonic() < leaves:
        if "wait" in (answer := ask(link=picture["link"], turn=turn)):
            time.sleep(min(0.25 * 2**waits, 4) * random.uniform(0.5, 1))
            waits += 1
        else:
            picture, turn, waits = answer, turn + 1, 0
    return to_first, None if picture["provisional"] else time.monotonic() - start


def together(work, count: int) -> list:
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))
