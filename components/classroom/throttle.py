"""Slow down whoever guesses codes or starts classes in bulk. Addresses stay in memory, briefly."""

import time
from threading import Lock

from cachetools import TTLCache

WINDOW = 10  # seconds
MOST_TRIES = 30  # in one window, which leaves room for a hall's typing errors


class Throttle:
    def __init__(self) -> None:
        self._lock = Lock()
        self._tries: TTLCache[tuple[str, float], int] = TTLCache(100_000, WINDOW)

    def allows(self, address: str) -> bool:
        with self._lock:
            return self._tries.get((address, time.monotonic() // WINDOW), 0) < MOST_TRIES

    def count(self, address: str, tries: int = 1) -> None:
        with self._lock:
            key = address, time.monotonic() // WINDOW
            self._tries[key] = self._tries.get(key, 0) + tries
