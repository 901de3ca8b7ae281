"""Do long work a little at a time.

Work is a fixed series of short steps, and each finished step is remembered. A budget decides only
how far along that series a call gets. So asking again goes further, and the final result is the
same however slow or busy the machine is.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from threading import Lock
from typing import TypeVar, cast

from .memo import sized_cache

R = TypeVar("R")

_finished = sized_cache(megabytes=110)  # holds the largest run that the page accepts
_reached = sized_cache(megabytes=1)  # how far each series got, in case its steps are forgotten
_lock = Lock()


class Budget:
    """Processor time for one thread's work; by default, all that it takes.

    `pause` is called before each step. A budget that `insists` has no limit once it finds that
    finished steps were forgotten for lack of room, since the work might otherwise never end.
    """

    def __init__(
        self,
        seconds: float = math.inf,
        pause: Callable[[], object] = lambda: None,
        remembers: bool = True,
        insists: bool = False,
    ) -> None:
        self._deadline = time.thread_time() + seconds
        self._pause, self._remembers, self._insists = pause, remembers, insists
        self._has_advanced = False
        self._cuts = 0

    @property
    def is_cut_short(self) -> bool:
        """Whether any result so far is provisional."""
        return self._cuts > 0

    def steps(
        self, key: Hashable, step: Callable[[int], R], count: int, at_least: int = 1
    ) -> Iterator[R]:
        """step(0), step(1) and so on, until there is no time for the next new one.

        With no key, they are not remembered.
        """
        for index in range(count):
            own_key = None if key is None else (key, index)
            if (result := self._recall(own_key)) is None:
                with _lock:
                    if self._insists and index < _reached.get(key, 0):
                        self._deadline = math.inf
                # One new step is always taken, or a busy machine would never finish.
                is_late = self._has_advanced and time.thread_time() > self._deadline
                if is_late and index >= at_least:
                    self._cuts += 1
                    return
                self._pause()
                cuts, result = self._cuts, self.once(own_key, partial(step, index))
                self._has_advanced = True
                if self._remembers and key is not None and self._cuts == cuts:
                    with _lock:
                        _reached[key] = index + 1
            yield cast(R, result)

    def once(self, key: Hashable, work: Callable[[], R]) -> R:
        """The result of work that may take steps of its own, remembered when it is final."""
        if (result := self._recall(key)) is None:
            cuts, result = self._cuts, work()
            if self._cuts == cuts and self._remembers and key is not None:
                with _lock:
                    _finished[key] = result
        return cast(R, result)

    def _recall(self, key: Hashable) -> object:
        with _lock:
            return _finished.get(key) if self._remembers else None
