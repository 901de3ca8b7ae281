import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

ROOT = Path(__file__).parents[2]


class Server(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if "resource_tracker" not in " ".join(child.cmdline())]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, port, path="/", cwd=ROOT, env=None, stdout=subprocess.DEVNULL):
    """Run a server until its health endpoint answers, and stop it afterwards."""
    process = subprocess.Popen(command, cwd=cwd, env=os.environ | (env or {}), stdout=stdout)
    url, deadline = f"http://127.0.0.1:{port}{path}", time.monotonic() + 60
    try:
        while not _is_healthy(url):
            assert process.poll() is None and time.monotonic() < deadline, (
                f"{command} did not start"
            )
            time.sleep(0.1)
        yield Server(url, port, process)
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()


def _is_healthy(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}health", trust_env=False, timeout=30).is_success
    return False


def lab(*flags, port=None, **options):
    port = port or free_port()
    command = [sys.executable, "app.py", "--no-browser", "--port", str(port), *flags]
    return running(command, port, **options)


def gunicorn(module, *flags, **options):
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", module, "-b", f"127.0.0.1:{port}", *flags]
    return running([*command, "--log-level", "warning"], port, **options)


def callback(**request):
    """The body that the page posts."""
    return {
        "output": "reply.data",
        "outputs": {"id": "reply", "property": "data"},
        "inputs": [{"id": "request", "property": "data", "value": request}],
        "changedPropIds": ["request.data"],
    }
