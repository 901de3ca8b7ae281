"""Caches that are bounded in bytes and safe between threads."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached, keys

P = ParamSpec("P")
R = TypeVar("R")

ENTRY_BYTES = 2000  # a generous allowance for the key and the Python objects around the data


def bytes_in(value: Any) -> int:
    """The data in arrays and text, however they are nested in tuples, lists and dicts."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, tuple | list):
        return sum(100 + bytes_in(item) for item in value)
    return len(value) if isinstance(value, str | bytes) else int(getattr(value, "nbytes", 0))


def memo(
    megabytes: float, key: Callable[..., Hashable] = keys.hashkey
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    cache: LRUCache[Hashable, Any] = LRUCache(
        megabytes * 1e6, lambda value: ENTRY_BYTES + bytes_in(value)
    )
    CACHES.append(cache)
    return cast(Any, cached(cache, key, lock=Lock()))


CACHES: list[LRUCache[Hashable, Any]] = []  # so that a benchmark can start cold
