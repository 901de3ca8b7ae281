"""Remember results, in bounded memory and safely among threads.

`memo` is for a function and `lazy` for a property. Nothing else caches, except that a `Budget`
keeps the steps of long work in a cache from here.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Condition
from typing import Any, Generic, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached, keys

P = ParamSpec("P")
R = TypeVar("R")

OBJECT_BYTES = 300  # an allowance for the Python objects around the data, and for the key
# So that a benchmark can start cold. Weakly, since a function may make a cache for one call.
CACHES: WeakValueDictionary[int, LRUCache[Hashable, Any]] = WeakValueDictionary()


def sized_cache(megabytes: float) -> LRUCache[Hashable, Any]:
    cache: LRUCache[Hashable, Any] = LRUCache(megabytes * 1e6, _bytes_in)
    CACHES[id(cache)] = cache
    return cache


def forget_everything() -> None:
    for cache in list(CACHES.values()):
        cache.clear()


def memo(
    megabytes: float = 1, key: Callable[..., Hashable] = keys.hashkey
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Cache a function's results, up to a size in bytes. Threads share the work on one."""
    return cast(Any, cached(sized_cache(megabytes), key, condition=Condition()))


@contextmanager
def released(function: Callable[..., object]) -> Iterator[None]:
    """Empty a `memo` that served one call. It is in a cycle, so its arrays would linger."""
    try:
        yield
    finally:
        cast(Any, function).cache_clear()


def _bytes_in(value: Any) -> int:
    if isinstance(value, tuple | dict):
        parts = value.values() if isinstance(value, dict) else value
        return OBJECT_BYTES + sum(map(_bytes_in, parts))
    size = len(value) if isinstance(value, str | bytes) else getattr(value, "nbytes", 0)
    return OBJECT_BYTES + int(size)


class lazy(Generic[R]):  # noqa: N801
    """A property that is computed once.

    In Python 3.11 `functools.cached_property` takes one lock for all instances, so one visitor's
    long simulation would hold up everyone's.
    """

    def __init__(self, compute: Callable[[Any], R]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> R:
        if instance is None:
            return cast(R, self)
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value
