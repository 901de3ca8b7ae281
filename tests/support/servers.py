import os
import re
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
UNDER_A_PATH = {"path": "/lab/", "env": {"DASH_URL_BASE_PATHNAME": "/lab/", "WEB_CONCURRENCY": "1"}}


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


def gunicorn(module, *flags, port=None, **options):
    port = port or free_port()
    command = [sys.executable, "-m", "gunicorn", module, "-b", f"127.0.0.1:{port}", *flags]
    return running([*command, "--log-level", "warning"], port, **options)


def nginx(program, folder, one, two):
    """In front of two servers, as the manual sets it up."""
    manual, port = (ROOT / "docs/hosting.md").read_text("utf-8"), free_port()
    recipe = re.search(r"```nginx\n(.*?)```", manual, re.S)[1]
    recipe = re.sub("8001|8002", lambda at: str((one if at[0] == "8001" else two).port), recipe)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log error.log; events {} http {"
        "log_format servers '$request_method $upstream_addr'; access_log access.log servers;"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + recipe.replace("listen 80;", f"listen 127.0.0.1:{port};")
        + "}"
    )
    return running([program, "-p", folder, "-c", "nginx.conf"], port, "/lab/")


def callback(**request):
    """The body that the page posts."""
    return {
        "output": "reply.data",
        "outputs": {"id": "reply", "property": "data"},
        "inputs": [{"id": "request", "property": "data", "value": request}],
        "changedPropIds": ["request.data"],
    }
