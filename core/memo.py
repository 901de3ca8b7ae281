"""Remember results, in a way that suits a server with several threads."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached, keys

P = ParamSpec("P")
R = TypeVar("R")

ENTRY_BYTES = 2000  # a generous allowance for the key and the Python objects around the data
CACHES: list[LRUCache[Hashable, Any]] = []  # so that a benchmark can start cold


def memo(
    megabytes: float, key: Callable[..., Hashable] = keys.hashkey
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Cache a function's results, up to a size in bytes."""
    cache: LRUCache[Hashable, Any] = LRUCache(
        megabytes * 1e6, lambda value: ENTRY_BYTES + _bytes_in(value)
    )
    CACHES.append(cache)
    return cast(Any, cached(cache, key, lock=Lock()))


def _bytes_in(value: Any) -> int:
    return sum(map(_bytes_in, value)) if isinstance(value, tuple) else int(value.nbytes)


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
