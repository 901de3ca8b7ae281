"""Start the server, say where it is, and open the browser."""

import os
import socket
import threading
import time
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection

import uvicorn

from .. import environment
from ..address import is_loopback, origins

MOST_WORKERS = 4


def serve(host: str, port: int, workers: int | None, opens_browser: bool, place: str) -> None:
    port = _free_port(host, port)
    origin, *others = reachable = origins(host, port)
    if not is_loopback(origin):
        os.environ[environment.ROOM] = " ".join(reachable)
    path = os.environ.get("DASH_URL_BASE_PATHNAME", "/")
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)

    def announce() -> None:
        while not _answers(here, port, f"{path}health"):
            time.sleep(0.1)
        print(f"Bias–Variance Lab is at {origin}{path}{place}  (Ctrl+C stops it)", flush=True)
        if others:
            print(f"It is also at {', '.join(others)}. Share lets you choose.", flush=True)
        if here != host and is_loopback(origin):
            kind = "IPv6 " * (":" in host)
            print(f"This computer is on no {kind}network, so no phone can reach it.", flush=True)
        if opens_browser:
            webbrowser.open(origin + path + place)

    threading.Thread(target=announce, daemon=True).start()
    uvicorn.run(
        "components.server.asgi:application",
        factory=True,
        host=host,
        port=port,
        workers=workers or min(os.cpu_count() or 1, MOST_WORKERS),
        log_level="warning",
        lifespan="off",
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )


def _free_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OverflowError:
        raise ValueError(f"port must be from 0 to 65535; got {port}.") from None
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise ValueError(
            f"Cannot listen on {host}, port {port}: {reason.lower()}. "
            f"If the port is busy, choose another, as with --port {port + 1}."
        ) from None


def _answers(host: str, port: int, path: str) -> bool:
    with suppress(OSError), closing(HTTPConnection(host, port, timeout=30)) as connection:
        connection.request("GET", path)
        return connection.getresponse() is not None
    return False
