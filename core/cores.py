"""Use every core for work that nobody is waiting to interrupt: that of Python and the commands.

Each step is the same computation on any thread, and results are combined in order, so they do not
depend on the number of cores.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from typing import TypeVar

from .budget import Budget
from .learners import Learner
from .memo import memo

R = TypeVar("R")

_is_spread = ContextVar("is_spread", default=False)


@memo()
def core_count() -> int:
    from joblib import cpu_count  # slow to import; it knows a container's share

    return int(cpu_count())


def budget_for(family: Learner) -> Budget:
    """One with no limit, which remembers nothing."""
    return (_Threaded if family.suits_threads else Budget)(remembers=False)


class _Threaded(Budget):
    """Its steps run side by side."""

    def steps(
        self, key: Hashable, step: Callable[[int], R], count: int, at_least: int = 1
    ) -> Iterator[R]:
        if count < 2 or _is_spread.get() or core_count() < 2:
            yield from super().steps(key, step, count, at_least)
            return

        def work(index: int) -> R:
            _is_spread.set(True)  # its own steps stay on this thread
            return step(index)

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
