"""Use every core for work that nobody is waiting to interrupt: that of Python and the commands.

numpy releases the interpreter's lock, so threads will do. Each step is the same computation on any
thread, and results are combined in order, so they do not depend on the number of cores.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import TypeVar

from .budget import Budget
from .memo import memo

R = TypeVar("R")

_is_spread = ContextVar("is_spread", default=False)


@memo()
def core_count() -> int:
    from joblib import cpu_count  # slow to import; it knows a container's share

    return int(cpu_count())


class AllCores(Budget):
    """A budget with no limit, whose steps run side by side."""

    def __init__(self, remembers: bool = False) -> None:
        super().__init__(remembers=remembers)

    def steps(
        self, key: Hashable, step: Callable[[int], R], count: int, at_least: int = 1
    ) -> Iterator[R]:
        if count < 2 or _is_spread.get() or core_count() < 2:
            yield from super().steps(key, step, count, at_least)
            return

        def work(index: int) -> R:
            _is_spread.set(True)  # its own steps stay on this thread
            return self.once(None if key is None else (key, index), partial(step, index))

        pool = ThreadPoolExecutor(core_count())
        ahead: deque[Future[R]] = deque()
        try:
            for index in range(count):
                ahead.append(pool.submit(copy_context().run, work, index))
                if len(ahead) > 2 * core_count():
                    yield ahead.popleft().result()
            while ahead:
                yield ahead.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
