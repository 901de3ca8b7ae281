"""What a student does."""

from ..drawing.markup import join
from . import bars
from .messages import Message, RefusalError, Status
from .phone import frames_to_choose_from, own_result
from .register import Live, Register, digest
from .room import MOST_CHANGES, MOST_STUDENTS, Event
from .rounds import on_the_same_samples
from .storage import MOST_EVENTS

LOOKS_A_SECOND = 200  # by a whole class, once it is so large that each must look less often


class Student:
    def __init__(self, register: Register, live: Live, secret: str) -> None:
        self._register, self._live = register, live
        self._name = digest(live.record.key, secret)

    @property
    def is_seated(self) -> bool:
        return self._name in self._live.room.seats

    def does(self, message: Message) -> Status:
        if message.act == "join" and not self.is_seated:
            self._join()
        problem = self._vote(message) if message.act == "vote" else ""
        return self._status(message) | Status(problem=problem)

    def _join(self) -> None:
        if len(self._live.room.seats) < MOST_STUDENTS:
            self._tell({"kind": "join", "student": self._name})
        if not self.is_seated:
            full = f"This class is full: it takes {MOST_STUDENTS:,} students."
            raise RefusalError(full, is_over=True)

    def _vote(self, message: Message) -> str:
        """Says why, unless the log shows that it was counted."""
        seat, ballot = self._seat, self._live.room.ballots.get(message.about)
        if ballot is None or message.choice >= len(ballot.choices):
            return "There is no such choice."
        if seat in ballot.votes and ballot.votes[seat].changes >= MOST_CHANGES:
            return f"You have answered {MOST_CHANGES} times, so your last answer stays."
        if ballot.is_open:
            vote = {"seat": seat, "choice": message.choice, "serial": message.serial}
            self._tell({"kind": "vote", "about": message.about, **vote})
        counted = self._live.room.ballots[message.about].votes.get(seat)
        is_counted = counted and counted.serial >= message.serial
        return "" if is_counted else "That came too late: your teacher had closed the question."

    def _tell(self, event: Event) -> None:
        if self._live.room.events >= MOST_EVENTS:
            raise RefusalError("This class can hold no more answers. Ask for a new one.")
        self._live = self._register.tell(self._live, event)

    @property
    def _seat(self) -> int:
        return self._live.room.seats[self._name]

    def _status(self, message: Message) -> Status:
        record, room, screen, _ = self._live
        status = Status(
            code=record.code,
            pause=max(1, len(room.seats) / LOOKS_A_SECOND),
            slots={"class-bar": str(join(bars.for_student(self._live, self._seat)))},
            version=screen.version,
        )
        if room.round:
            ballot, seat = room.ballots[room.round], self._seat
            status["version"] = digest(room.round, ballot.is_open)
            if status["version"] != message.version:
                first = on_the_same_samples(ballot, room)
                # A student who hands in nothing new stands by their first fit.
                latest = first if first and seat not in ballot.votes else ballot
                status["chosen"] = latest.pick_of(seat) if ballot.is_open else None
                status["frames"] = (
                    frames_to_choose_from(ballot, seat)
                    if ballot.is_open
                    else [own_result(latest, seat)]
                )
        elif screen.version != message.version:
            status["picture"] = screen.picture
        return status
