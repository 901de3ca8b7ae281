"""A live class of 300, on two workers. The students share the machine's cores with the server."""

import json
import random
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException

import numpy as np

from tests.support.classes import Member, Teacher
from tests.support.servers import Server, lab

from .timing import ms, report
from .visitors import post, see_through

STUDENTS, JOINING, ANSWERING = 300, 20, 5
LESSON = "lesson=simpler-wins"


class Line:
    """One browser's connection. Like the page, it sends a message again until it is answered."""

    retries = 0

    def __init__(self, server: Server) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=20)

    def __call__(self, path: str, body: dict) -> dict:
        while True:
            try:
                if not (answer := json.loads(post(self._connection, body, path))).get("is_passing"):
                    return answer
            except (OSError, HTTPException):
                self._connection.close()
            Line.retries += 1
            time.sleep(random.uniform(0.75, 2.25))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as store,
        lab("--workers", "2", "--classes", store) as server,
        ThreadPoolExecutor(STUDENTS + 1) as pool,
    ):
        teacher, is_over, seen = Teacher(Line(server)).start(), threading.Event(), {}
        teacher.show("")
        slider = pool.submit(_slide, server, is_over)
        students = [Member(Line(server), teacher.invitation) for _ in range(STUDENTS)]
        attending = [pool.submit(_attend, *each, seen, is_over) for each in enumerate(students)]
        try:
            _teach(server, teacher, seen)
        finally:
            is_over.set()
        for future in attending:
            future.result()
    problems = sum(bool(status.get("problem")) for each in students for status in each.heard)
    report("refusals in the whole class", str(problems), "none", not problems)
    p95 = np.quantile(slider.result(), 0.95)
    report("another visitor's slider, meanwhile", f"p95 {ms(p95)}", "under 300 ms", p95 < 0.3)


def _teach(server: Server, teacher: Teacher, seen: dict) -> None:
    def until(is_done: Callable[[], bool]) -> float:
        start = time.monotonic()
        while not is_done() and time.monotonic() < start + 60:
            time.sleep(teacher.say()["pause"])
        return time.monotonic() - start

    def reach(what: str, kind: str, start: float) -> None:
        until(lambda: len(seen.get(kind, ())) == STUDENTS)
        p95 = np.quantile(seen[kind], 0.95) - start
        report(f"{what} reaches 95% of them", f"{p95:.1f} s", "within 3 s", p95 < 3)

    took = until(lambda: f"{STUDENTS} joined" in teacher.words)
    report(
        f"{STUDENTS} join over {JOINING} s",
        f"{took:.1f} s, {Line.retries} errors",
        "no errors",
        not Line.retries,
    )
    start = time.monotonic()
    teacher.show(LESSON)
    reach("the teacher's step", "question", start)

    seen["answer from"] = time.monotonic()
    threading.Timer(ANSWERING / 2, server.workers()[0].kill).start()
    took = until(lambda: f"{STUDENTS} of {STUDENTS} answered" in teacher.words)
    teacher.say("close", about=teacher.about)
    result = f"{sum(teacher.tally)} after {took:.1f} s, {Line.retries} sent again"
    report(
        f"all answer in {ANSWERING} s, and a worker is killed",
        result,
        f"exactly {STUDENTS}",
        teacher.tally == [STUDENTS // 2] * 2,
    )

    time.sleep(5)  # for the new worker
    start = time.monotonic()
    teacher.say("surprise", link="")
    reach("a sample of their own", "sample", start)
    until(lambda: f"{STUDENTS} of {STUDENTS} handed in" in teacher.words)
    start = time.monotonic()
    teacher.say("close", about=teacher.about)
    reach("the reveal", "place", start)


def _attend(number: int, student: Member, seen: dict, is_over: threading.Event) -> None:
    time.sleep(JOINING * number / STUDENTS * 0.95)
    pause, noted, is_answered = student.say("join")["pause"], set(), False
    while not is_over.is_set():
        due = seen.get("answer from", np.inf) + ANSWERING * number / STUDENTS * 0.95
        time.sleep(pause if is_answered else np.clip(due - time.monotonic(), 0, pause))
        if not is_answered and time.monotonic() >= due:
            is_answered = bool(student.vote(number % 2))
        pause, frames = student.say()["pause"], student.frames or ()
        now = {"question": "Choose one" in student.bar, "sample": frames, "place": len(frames) == 1}
        for kind in {kind for kind in now if now[kind]} - noted:
            noted.add(kind)
            seen.setdefault(kind, []).append(time.monotonic())
        if "Move the slider" in student.bar and random.random() < 0.3:
            student.vote(number % 6)


def _slide(server: Server, is_over: threading.Event) -> list[float]:
    times, connection = [], HTTPConnection("127.0.0.1", server.port, timeout=20)
    while not is_over.wait(0.2):
        start = time.monotonic()
        while True:
            try:
                see_through(connection, "", 0, changes=[["n", str(random.randint(10, 100))]])
                break
            except (OSError, HTTPException):  # its worker was killed
                connection.close()
        times.append(time.monotonic() - start)
    return times
