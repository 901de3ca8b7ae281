"""Keep heavy requests from holding up the others: they run one at a time, and give way."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import BoundedSemaphore, Condition, Lock

import flask

from ..page.request import Request
from ..state.state import State
from ..state.work import seconds_for, seconds_for_folds

THREADS = 6  # in each worker process; every further one keeps memory of its own
HEAVY_SECONDS = 0.2
HEAVY_BYTES = 100_000
LONGEST_PAUSE = 0.15  # between two blocks of sets, so that heavy work still ends

_places = BoundedSemaphore(THREADS // 2)
_turn = Lock()
_light: list[Request] = []  # those being answered
_light_changed = Condition()


def lane_for(request: Request, state: State) -> AbstractContextManager[Callable[[], object]]:
    """Entering it gives a function for the work to call whenever it can pause."""
    is_heavy = (
        (request.drag_from is None and _seconds(state) > HEAVY_SECONDS)
        or (request.upload and len(request.upload.content) > HEAVY_BYTES)
        or request.wants == "errors"
    )
    return _heavy_lane() if is_heavy else _light_lane(request)


def _seconds(state: State) -> float:
    return sum(
        seconds_for(each) + seconds_for_folds(each.family, each.n, state.options.folds)
        for each in state.pictured
    )


@contextmanager
def _light_lane(request: Request) -> Iterator[Callable[[], object]]:
    _light.append(request)
    try:
        yield lambda: None
    finally:
        with _light_changed:
            _light.pop()
            _light_changed.notify()


@contextmanager
def _heavy_lane() -> Iterator[Callable[[], object]]:
    if not _places.acquire(blocking=False):
        flask.abort(503, "too many heavy requests are waiting")  # the page tries again
    try:
        with _turn:
            yield _give_way
    finally:
        _places.release()


def _give_way() -> None:
    with _light_changed:
        _light_changed.wait_for(lambda: not _light, LONGEST_PAUSE)
