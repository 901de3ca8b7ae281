"""Remember results, in a way that suits a server with several threads."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Any, Generic, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached, keys

P = ParamSpec("P")
R = TypeVar("R")

OBJECT_BYTES = 300  # an allowance for the Python objects around the data, and for the key
CACHES: list[LRUCache[Hashable, Any]] = []  # so that a benchmark can start cold


def sized_cache(megabytes: float) -> LRUCache[Hashable, Any]:
    cache: LRUCache[Hashable, Any] = LRUCache(megabytes * 1e6, _bytes_in)
    CACHES.append(cache)
    return cache


def memo(
    megabytes: float, key: Callable[..., Hashable] = keys.hashkey
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Cache a function's results, up to a size in bytes. Threads share the work on one."""
    return cast(Any, cached(sized_cache(megabytes), key, condition=Condition()))


def _bytes_in(value: Any) -> int:
    if isinstance(value, tuple | dict):
        parts = value.values() if isinstance(value, dict) else value
        return OBJECT_BYTES + sum(map(_bytes_in, parts))
    return OBJECT_BYTES + int(getattr(value, "nbytes", 0))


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
