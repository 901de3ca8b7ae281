import asyncio
import io
import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import httpx
import pytest
import zxingcpp
from PIL import Image

from components.server import asgi
from tests.support.servers import (
    ROOT,
    UNDER_A_PATH,
    callback,
    free_port,
    gunicorn,
    lab,
    nginx,
    running,
)

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")]


def test_two_servers_behind_nginx_under_a_prefix(visit, program, tmp_path):
    with (
        gunicorn("app:server", **UNDER_A_PATH) as one,
        gunicorn("app:server", **UNDER_A_PATH) as two,
        nginx(program("nginx"), tmp_path, one, two) as front,
    ):
        visitor = visit(f"{front.url}?view=data").click("Try the example")
        visitor.click("Errors", role="tab").type("n", 50).type("sigma2", 100)
        assert float(visitor.rows()[0][3]) == pytest.approx(94, abs=1)  # σ²(1 - p/n)
        assert visitor.link["n"] == "50" and visitor.page.url.startswith(front.url)
        visitor.page.close()  # before its servers go
    log = (tmp_path / "access.log").read_text()
    assert all(f"POST 127.0.0.1:{server.port}" in log for server in (one, two))


def test_the_docker_command_listens_on_the_platforms_port():
    command = json.loads(re.search(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.M)[1])
    port = free_port()
    with running([sys.executable, "-m", *command], port, env={"PORT": str(port)}) as server:
        sent = httpx.post(
            f"{server.url}_dash-update-component", json=callback(link="n=7"), trust_env=False
        )
        assert sent.json()["response"]["reply"]["data"]["values"]["n"] == "7"


def scanned(visitor):
    picture = Image.open(io.BytesIO(visitor.page.locator("dialog[open] .qr svg").screenshot()))
    return zxingcpp.read_barcode(picture).text


def test_serving_the_room_prints_the_address_that_the_qr_code_holds(visit):
    with lab("--host", "0.0.0.0", "--workers", "1", stdout=subprocess.PIPE) as server:
        printed = re.search(r"http://\S+", server.process.stdout.readline().decode())[0]
        link = scanned(visit(f"{server.url}?n=9").click("Share"))
        assert link == f"{printed}?n=9" and "0.0.0.0" not in printed
        assert visit(link).value("n") == "9"


def test_the_teacher_chooses_among_the_machines_addresses(visit):
    room = {"BIAS_VARIANCE_LAB_ROOM": "http://192.0.2.7:80 http://198.51.100.2:80"}
    with lab("--workers", "1", env=room) as server:
        teacher = visit(server.url).click("Share")
        teacher.page.select_option("[data-addresses]", index=1)
        assert scanned(teacher.settle()) == "http://198.51.100.2:80/"
        teacher.click("Close").click("Class").click("Start a class")
        assert scanned(teacher).startswith("http://198.51.100.2:80/?join=")
        teacher.page.close()


@pytest.mark.parametrize("start", [partial(lab, "--workers", "1"), partial(gunicorn, "app:server")])
def test_half_sent_uploads_hold_up_nobody(start):
    head = b"POST /_dash-update-component HTTP/1.1\r\nHost: lab\r\n"
    head += b"Content-Type: application/json\r\nContent-Length: 5000000\r\n\r\n{"
    with start(env={"WEB_CONCURRENCY": "1"}) as server, ExitStack() as stalled:
        for _ in range(40):
            stalled.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(
                head
            )
        client = httpx.Client(base_url=server.url, trust_env=False, timeout=20)
        assert client.get("health").is_success
        chunked = iter([json.dumps(callback(link="n=7")).encode()])
        as_json = {"Content-Type": "application/json"}
        assert "n=7" in client.post("_dash-update-component", content=chunked, headers=as_json).text
        assert client.post("class", content=b" " * 15_000_000, headers=as_json).status_code == 413


def test_a_stalled_body_times_out(monkeypatch):
    monkeypatch.setattr(asgi, "GRACE", 0.05)
    sent = asyncio.Queue()
    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread
        pool.submit(
            asyncio.run, asgi.Gathering(None)({"type": "http"}, asyncio.Queue().get, sent.put)
        ).result()
    assert sent.get_nowait()["status"] == 408


def expect_only_lost_connections(visitor):
    visitor.page.close()
    visitor.forgive("net::ERR|Callback (failed|error)|Failed to fetch|502")


def test_the_page_survives_a_restart_behind_nginx(visit, program, tmp_path):
    with ExitStack() as first:
        server = first.enter_context(gunicorn("app:server", **UNDER_A_PATH))
        with nginx(program("nginx"), tmp_path, server, server) as front:
            visitor = visit(front.url).type("sigma2", 100)
            first.close()
            visitor.page.fill("#n-input", "50")
            visitor.page.press("#n-input", "Enter")
            visitor.page.get_by_text("The server is not answering").wait_for()
            assert len(visitor.rows()) == 4
            with gunicorn("app:server", port=server.port, **UNDER_A_PATH):
                assert float(visitor.settle().rows()[0][3]) == pytest.approx(94, abs=1)
                assert visitor.text("#connection") == ""
                expect_only_lost_connections(visitor)


def test_the_page_survives_its_workers_being_killed_in_mid_drag(visit):
    with lab("--workers", "2") as server:
        visitor = visit(server.url)
        box, mouse = visitor.page.locator("#n [type=range]").bounding_box(), visitor.page.mouse
        mouse.move(box["x"] + 30, box["y"] + 10)
        mouse.down()
        mouse.move(box["x"] + 100, box["y"] + 10, steps=10)
        for worker in server.workers():
            worker.kill()
        mouse.move(box["x"] + 400, box["y"] + 10, steps=10)
        mouse.up()
        assert len(visitor.settle().traces("fit-plot")["training points"]) == 200
    expect_only_lost_connections(visitor)
