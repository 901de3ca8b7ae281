import gzip
import json
import mimetypes
import re
import socket
from types import SimpleNamespace

import numpy as np
import pytest

from components.address import origins
from components.environment import ROOM
from components.server.dash_app import create_app
from core.memo import memo
from tests.support.replies import ask, words
from tests.support.servers import callback

URL = "/_dash-update-component"


@pytest.fixture(scope="module")
def client():
    from app import server

    return server.test_client()


@pytest.mark.parametrize(
    "body",
    [
        None,
        [],
        {},
        callback() | {"output": "other.data"},
        callback() | {"inputs": []},
        callback(link=5),
        callback(link="n" * 100_001),
        callback(changes=[["n"]]),
        callback(changes=[["n", "3"]] * 17),
        callback(wants="secrets"),
        callback(upload={"content": "a"}),
        callback(turn=-1),
        callback(extra=1),
    ],
    ids=lambda body: str(body)[-40:],
)
def test_a_malformed_request_gets_a_4xx(client, body):
    assert (
        client.post(URL, data=json.dumps(body), content_type="application/json").status_code == 400
    )


def test_dash_may_add_keys_of_its_own(client):
    body = callback(link="n=7") | {"somethingNew": 1}
    body["inputs"][0]["alsoNew"] = []
    assert client.post(URL, json=body).json["response"]["reply"]["data"]["link"] == "n=7"


def test_scripts_keep_their_type_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")
    assert create_app().server.test_client().get("/assets/js/gate.js").mimetype == "text/javascript"


def test_large_compressed_and_other_bodies_are_refused(client):
    as_json = {"content_type": "application/json"}
    packed = gzip.compress(json.dumps(callback()).encode())
    assert client.post(URL, data=b" " * 15_000_000, **as_json).status_code == 413
    assert (
        client.post(URL, data=packed, headers={"Content-Encoding": "gzip"}, **as_json).status_code
        == 415
    )
    assert client.post(URL, data="n=3").status_code == 415


@pytest.mark.parametrize(
    "path",
    [
        "/_reload-hash",
        "/_mcp",
        "/console",
        "/assets/../app.py",
        "/_dash-component-suites/dash/dash.py",
        "/_dash-component-suites/nothing/x.js",
    ],
)
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


def test_health_and_a_policy_that_allows_embedding(client):
    headers = client.get("/").headers
    assert client.get("/health").status_code == 200
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert not re.search("unsafe-eval|frame-ancestors|X-Frame|Set-Cookie", str(headers))


def test_compressed_replies_are_never_mixed_up(client):
    for n in (30, 31):
        sent = client.post(URL, json=callback(link=f"n={n}"), headers={"Accept-Encoding": "gzip"})
        assert (
            json.loads(gzip.decompress(sent.data))["response"]["reply"]["data"]["link"] == f"n={n}"
        )


def test_a_cache_is_bounded_in_bytes():
    made = []
    build = memo(megabytes=1)(lambda key: made.append(key) or np.zeros(50_000))
    for key in (1, 1, 2, 3, 1):
        build(key)
    assert made == [1, 2, 3, 1]


def test_the_shared_address_is_one_that_phones_can_reach(monkeypatch):
    def shared(address):
        return words(ask("n=9&present=1", wants="share", address=address), "share-content")

    assert "only on this computer" in shared("http://localhost:8050/")
    monkeypatch.setenv(ROOM, "http://192.0.2.7:8050")
    assert "Linkhttp://192.0.2.7:8050/?n=9This" in shared("http://127.0.0.1:8050/")
    assert "Linkhttps://example.org/lab/?n=9This" in shared("https://example.org/lab/")


def test_the_rooms_network_comes_before_a_vpn(monkeypatch):
    own = {"tun0": "10.8.0.2", "lo": "127.0.0.1", "Wi-Fi": "192.168.1.5", "eth1": "10.0.0.9"}
    own |= {"eth0": "2001:db8::5", "eth2": "fe80::1%eth2"}
    found = {
        name: [SimpleNamespace(address=ip, family=socket.AF_INET6 if ":" in ip else socket.AF_INET)]
        for name, ip in own.items()
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    stats = {name: SimpleNamespace(isup=name != "eth1") for name in own}
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    assert origins("0.0.0.0", 80) == ["http://192.168.1.5:80", "http://10.8.0.2:80"]
    assert origins("::", 80) == ["http://[2001:db8::5]:80"]


def test_only_the_teachers_machine_is_told_its_other_addresses(client, monkeypatch):
    monkeypatch.setenv(ROOM, "http://192.0.2.7:80 http://198.51.100.2:80")
    body = callback(link="B=9", wants="share", address="http://192.0.2.7:80/", is_local=True)
    for sender, is_told in (("192.0.2.7", True), ("192.0.2.99", False)):
        sent = client.post(URL, json=body, environ_base={"REMOTE_ADDR": sender})
        assert ("198.51.100.2" in sent.text) == is_told
