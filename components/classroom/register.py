"""The classes in the store, and this worker's copy of each."""

import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from threading import Lock, Timer
from typing import NamedTuple

from cachetools import TTLCache
from dash import BaseSharedStorage, SharedStorageGap

from .messages import over
from .room import Ballot, Event, Room
from .storage import Storage, StoreDownError

LIFETIME = 12 * 3600  # seconds
MOST_CLASSES = 100
LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ23456789", 6  # they spell no word, and none look alike
FRESH = 0.2  # seconds for which a copy serves those who only look


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


class Record(NamedTuple):
    code: str
    key: str  # the digest of the teacher's
    invitation: str  # in the QR code; unlike the code, it cannot be guessed
    ends: float
    slot: int  # there are only so many, which limits the number of classes

    @property
    def topic(self) -> str:
        return f"log:{self.code}:{self.invitation}"


class Screen(NamedTuple):
    """What the teacher shows."""

    version: str = ""
    picture: str = ""  # JSON, with nothing secret in it
    question: str | None = None  # its ballot
    is_told: bool = False
    serial: int = 0  # so that neither a slow request nor an idle tab replaces a newer one


class Live(NamedTuple):
    record: Record
    room: Room
    screen: Screen
    read_at: float

    @property
    def current(self) -> tuple[str, Ballot | None]:
        """The round or question on screen, by its name."""
        about = self.room.round or self.screen.question or ""
        return about, self.room.ballots.get(about)


def _caught_up(store: BaseSharedStorage, record: Record, room: Room) -> Room | None:
    with suppress(SharedStorageGap):
        # From the last event that is known, since Redis waits when it has none to give.
        if log := store.subscribe(record.topic, max(0, room.events - 1)).poll():
            return reduce(Room.after, (event for _, event in log[bool(room.events) :]), room)
    return None


class Register:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._lock = storage, Lock()
        self._copies: TTLCache[str, Live] = TTLCache(MOST_CLASSES, 600)

    def start(self, key: str) -> Live | None:
        """None if there are too many."""
        self._storage.sweep()
        with self._storage() as store:
            if not (free := [at for at in range(MOST_CLASSES) if not store.get(f"slot:{at}")]):
                return None
            codes = iter(lambda: "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH)), "")
            code = next(code for code in codes if not store.get(f"class:{code}"))
            ends, slot = time.time() + LIFETIME, secrets.choice(free)
            record = Record(code, digest(key), secrets.token_hex(6), ends, slot)
            store.set(f"slot:{slot}", code, LIFETIME)
            store.publish(record.topic, {"kind": "start"}, LIFETIME)
            store.set(f"class:{code}", record, LIFETIME)
        return self.find(code)

    def find(self, code: str, age: float = 0) -> Live | None:
        """As it was at most `age` seconds ago."""
        asked_at = time.monotonic()
        with self._lock:
            known = self._copies.get(code)
            if known and known.read_at > asked_at - age:
                return known
            if live := self._read(code, known):
                self._copies[code] = live
            else:
                self._copies.pop(code, None)
        return live

    def _read(self, code: str, known: Live | None) -> Live | None:
        read_at = time.monotonic()
        with self._storage() as store:
            if (found := store.get(f"class:{code}")) is None:
                return None
            record = Record(*found)
            room = known.room if known and known.record == record else Room()
            # A store that has gone back to an earlier state is read from the start.
            caught_up = _caught_up(store, record, room) or _caught_up(store, record, Room())
            screen = Screen(*store.get(f"screen:{code}", ()))
        return caught_up and Live(record, caught_up, screen, read_at)

    def tell(self, live: Live, event: Event) -> Live:
        """The class once the event is safely in its log."""
        now = self._write(live, lambda store: store.publish(live.record.topic, event, LIFETIME))
        if now is None:
            raise over()
        return now

    def show(self, live: Live, screen: Screen) -> None:
        name, left = f"screen:{live.record.code}", max(1, live.record.ends - time.time())
        self._write(live, lambda store: store.set(name, screen, left))

    def _write(self, live: Live, write: Callable[[BaseSharedStorage], None]) -> Live | None:
        with self._storage() as store:
            write(store)
        if (now := self.find(live.record.code)) is None:
            self.end(live)  # it was ended meanwhile, and this has brought a part of it back
        return now

    def end(self, live: Live) -> None:
        code, slot = live.record.code, f"slot:{live.record.slot}"
        with self._storage() as store:
            for name in (f"class:{code}", f"screen:{code}", *[slot] * (store.get(slot) == code)):
                store.delete(name)
            store.publish(live.record.topic, {"kind": "end"}, 1)  # a log cannot be deleted outright
        self.find(code)
        Timer(2, self._sweep).start()

    def _sweep(self) -> None:
        with suppress(StoreDownError):
            self._storage.sweep()
