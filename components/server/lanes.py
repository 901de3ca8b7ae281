"""Run heavy requests one at a time, so that they cannot take every thread from the others."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock

import flask

from ..page.request import Request
from ..state.state import State
from ..state.work import seconds_for

THREADS = 12  # in each worker process
HEAVY_SECONDS = 0.2
HEAVY_BYTES = 500_000

_places = BoundedSemaphore(THREADS // 2)
_turn = Lock()


@contextmanager
def lane_for(request: Request, state: State) -> Iterator[None]:
    is_heavy = (
        (request.drag_from is None and seconds_for(state.settings) > HEAVY_SECONDS)
        or (request.upload and len(request.upload.content) > HEAVY_BYTES)
        or request.wants == "errors"
    )
    if not is_heavy:
        yield
        return
    if not _places.acquire(blocking=False):
        flask.abort(503, "too many heavy requests are waiting")  # the page tries again
    try:
        with _turn:
            yield
    finally:
        _places.release()
