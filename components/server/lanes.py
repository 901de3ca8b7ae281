"""Let nobody's work stall anybody else.

A first picture takes a short, fixed time, and never queues. Sharpening one, or reading a large
file, happens in a slow lane: one request at a time, giving way to first pictures. Those who have
had the least time there go first.
"""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import count
from threading import Condition

from core.budget import Budget

from ..page.request import Request

THREADS = 12  # in each worker process
PLACES = 3  # in the slow lane, so that other requests always find a thread
LARGE_UPLOAD = 100_000  # bytes

FIRST_SECONDS, SHARPEN_SECONDS, UPLOAD_SECONDS = 0.02, 0.25, 2.0
HOMEWORK_SECONDS = 1.5  # each turn reads the roster again
DRAG_SECONDS = 0.0  # so that each frame has one step's sets, and their average does not flicker
MOST_DOUBLINGS = 6
MOST_PAUSING = 2.0  # in one turn, so that slow work still advances


class Lanes:
    def __init__(self) -> None:
        self._changed = Condition()
        self._quick = 0  # requests being answered outside the slow lane
        self._is_taken = False
        self._queue: list[tuple[int, int]] = []  # turns had so far, and the order of arrival
        self._arrivals = count()

    def enter(self, request: Request) -> AbstractContextManager[Budget | None]:
        """Gives the time that the request may take, or None if it must ask again later."""
        upload = len(request.upload.content + request.upload.kept) if request.upload else 0
        if request.wants == "homework":
            return self._slowly(request.turn, HOMEWORK_SECONDS)
        if not (request.turn or upload > LARGE_UPLOAD or request.wants == "errors"):
            return self._quickly(FIRST_SECONDS if request.drag_from is None else DRAG_SECONDS)
        # Nothing of an upload is remembered, so each turn starts again, with twice the time.
        doubled = UPLOAD_SECONDS * 2 ** min(request.turn, MOST_DOUBLINGS)
        return self._slowly(request.turn, doubled if upload else SHARPEN_SECONDS)

    @contextmanager
    def _quickly(self, seconds: float) -> Iterator[Budget]:
        with self._changed:
            self._quick += 1
        try:
            yield Budget(seconds)
        finally:
            with self._changed:
                self._quick -= 1
                self._changed.notify_all()

    @contextmanager
    def _slowly(self, turn: int, seconds: float) -> Iterator[Budget | None]:
        if not self._wait_for_turn((turn, next(self._arrivals))):
            yield None
            return
        try:
            give_way = partial(self._give_way, until=time.monotonic() + MOST_PAUSING)
            give_way()
            yield Budget(seconds, give_way, insists=turn > 0)
        finally:
            with self._changed:
                self._is_taken = False
                self._changed.notify_all()

    def _wait_for_turn(self, ticket: tuple[int, int]) -> bool:
        """False if others with fewer turns fill the queue."""

        def is_decided() -> bool:
            return ticket not in self._queue or (not self._is_taken and ticket == self._queue[0])

        with self._changed:
            self._queue = sorted([*self._queue, ticket])[: PLACES - 1]
            self._changed.notify_all()
            self._changed.wait_for(is_decided)
            if ticket not in self._queue:
                return False
            self._queue.remove(ticket)
            self._is_taken = True
            return True

    def _give_way(self, until: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._quick, until - time.monotonic())
