"""A live class outlasts its servers."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import pytest

from tests.support.classes import Teacher
from tests.support.servers import UNDER_A_PATH, callback, free_port, gunicorn, lab, nginx

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")]
LESSON = "lesson=simpler-wins"


def poster(url, patience=30):
    """Like the page, it sends a message again until it is answered."""

    def post(path, body):
        deadline = time.monotonic() + patience
        while True:
            with suppress(httpx.TransportError, ValueError):
                answer = httpx.post(url + path, json=body, trust_env=False, timeout=30).json()
                if not answer.get("is_passing") or time.monotonic() > deadline:
                    return answer
            assert time.monotonic() < deadline + 1
            time.sleep(0.1)

    return post


def test_on_disk_it_survives_killed_workers_and_a_restart(tmp_path):
    flags = "--workers", "2", "--classes", str(tmp_path)
    with lab(*flags) as server:
        teacher = Teacher(poster(server.url)).start()
        teacher.show(LESSON)
        students = [teacher.student() for _ in range(6)]
        for at, student in enumerate(students[:5]):
            if at == 2:
                server.workers()[0].kill()
            student.vote(at % 2)
    with lab(*flags, port=server.port):
        students[5].vote(0)
        teacher.say("close", about=students[0].about)
        assert teacher.tally == [4, 2] and teacher.student().picture == students[0].picture


@pytest.fixture
def redis(program, tmp_path):
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        yield f"redis://127.0.0.1:{port}/0", process
        process.kill()


def test_two_servers_behind_nginx_share_a_class_in_redis(redis, program, tmp_path):
    url, process = redis
    options = UNDER_A_PATH | {"env": UNDER_A_PATH["env"] | {"BIAS_VARIANCE_LAB_CLASSES": url}}
    with (
        gunicorn("app:server", **options) as one,
        gunicorn("app:server", **options) as two,
        nginx(program("nginx"), tmp_path, one, two) as front,
    ):
        teacher = Teacher(poster(front.url)).start()
        teacher.show(LESSON)
        students = [teacher.student() for _ in range(10)]
        for student in students[:9]:
            student.vote(0), student.vote(1)

        process.send_signal(signal.SIGSTOP)  # the worst way to be down: it never answers
        hurried = students[9]
        hurried.post = poster(front.url, patience=5)
        assert "store is down" in hurried.vote(0)["problem"]
        assert teacher.show("n=9&B=9")["values"]["n"] == "9"
        assert hurried.post("_dash-update-component", callback())["response"]
        process.send_signal(signal.SIGCONT)

        hurried.post = teacher.post
        hurried.vote(0)
        teacher.say("close", about=hurried.about)
        assert teacher.tally == [1, 9]
        assert teacher.say("end")["is_over"] and hurried.say()["is_over"]
    log = (tmp_path / "access.log").read_text()
    assert all(f"POST 127.0.0.1:{server.port}" in log for server in (one, two))
