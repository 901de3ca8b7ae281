"""Dash's shared storage, on disk or in Redis, opened only once somebody needs it."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock

import diskcache
import redis
from dash import BaseSharedStorage, DiskcacheSharedStorage, RedisSharedStorage
from platformdirs import user_state_path

NAME = "bias-variance-lab"
MOST_EVENTS = 50_000  # in a class, all of which its log must keep
SPARE_EVENTS = 5000  # for the teacher, and for votes that were on their way
PATIENCE, REST = 1.5, 2.0  # seconds to wait for the store, and to leave it alone once it fails
FAULTS = (OSError, sqlite3.Error, diskcache.Timeout, redis.RedisError)


class StoreDownError(Exception):
    pass


class Storage:
    def __init__(self, place: str) -> None:
        """`place` is a Redis URL, a folder, or empty for the user's own folder."""
        self._place, self._lock = place, Lock()
        self._shared: BaseSharedStorage | None = None
        self._disk: diskcache.Cache | None = None
        self._resting_until = 0.0

    @contextmanager
    def __call__(self) -> Iterator[BaseSharedStorage]:
        """While the store is down one thread tries it, so the rest of the lab has the others."""
        try:
            with self._lock:
                if time.monotonic() < self._resting_until:
                    raise StoreDownError
                if self._resting_until:
                    self._resting_until = time.monotonic() + PATIENCE + REST
                self._shared = self._shared or self._opened()
            yield self._shared
            self._resting_until = 0.0
        except FAULTS as error:
            if not self._resting_until:
                logging.getLogger(__name__).error("The store of classes is down: %s", error)
            self._resting_until = time.monotonic() + REST
            raise StoreDownError from error

    def sweep(self) -> None:
        """Redis removes what has expired by itself. A disk must be asked."""
        with self():
            if self._disk is not None:
                self._disk.expire()
                database = Path(self._disk.directory, diskcache.core.DBNAME)
                with closing(sqlite3.connect(database)) as connection:  # its journal has copies
                    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _opened(self) -> BaseSharedStorage:
        kept = MOST_EVENTS + SPARE_EVENTS
        if "://" in self._place:
            waits = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
            client = redis.Redis.from_url(self._place, **waits)
            return RedisSharedStorage(client=client, key_prefix=NAME, buffer_size=kept)
        folder = Path(self._place or user_state_path(NAME, appauthor=False)) / "classes"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)  # diskcache unpickles what it finds there
        self._disk = diskcache.Cache(folder, eviction_policy="none", sqlite_secure_delete=1)
        return DiskcacheSharedStorage(self._disk, buffer_size=kept)
