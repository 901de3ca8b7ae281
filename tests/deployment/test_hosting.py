import json
import re
import subprocess
import sys

import httpx
import pytest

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

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="gunicorn and nginx need Unix")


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


def test_serving_the_room_prints_the_address_that_the_qr_code_holds():
    with lab("--host", "0.0.0.0", "--workers", "1", stdout=subprocess.PIPE) as server:
        printed = re.search(r"http://\S+", server.process.stdout.readline().decode())[0]
        body = callback(wants="share", address=server.url)
        sent = httpx.post(f"{server.url}_dash-update-component", json=body, trust_env=False)
    assert "0.0.0.0" not in printed
    assert f">{printed}<" in sent.json()["response"]["reply"]["data"]["slots"]["share-content"]


def expect_only_lost_connections(visitor):
    visitor.page.close()
    visitor.faults[:] = [
        f for f in visitor.faults if not re.search("net::ERR|Callback failed|Failed to fetch", f)
    ]


def test_the_page_survives_the_server_going_away(visit):
    with lab("--workers", "1") as server:
        visitor = visit(server.url).type("sigma2", 100)
    visitor.page.fill("#n-input", "50")
    visitor.page.press("#n-input", "Enter")
    visitor.page.get_by_text("The server is not answering").wait_for()
    assert len(visitor.rows()) == 4
    with lab("--workers", "1", port=server.port):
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
