"""What has happened in a class.

The store has no atomic update, but it has ordered logs. So a class is a log of events, and every
worker that applies them in order reaches the same room, with the same seats and the same tally.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from core.sampling.draws import BATCH

Event = dict[str, Any]
MOST_STUDENTS = BATCH
MOST_BALLOTS = 100
MOST_CHANGES = 20  # by one student in one ballot


class Vote(NamedTuple):
    choice: int
    serial: int  # rises with each of a student's votes, so that a delayed one cannot undo a later
    changes: int


class Ballot(NamedTuple):
    """A question with its choices, or a round of fitting with its models."""

    title: str
    choices: list[str]
    correct: int | None = None
    link: str = ""  # a round's secret settings
    earlier: str | None = None  # the round that this one repeats, with cross-validation
    is_open: bool = True
    votes: Mapping[int, Vote] = {}  # by seat

    @property
    def picks(self) -> dict[int, int]:
        return {seat: vote.choice for seat, vote in self.votes.items()}

    @property
    def tally(self) -> list[int]:
        counts = Counter(vote.choice for vote in self.votes.values())
        return [counts[choice] for choice in range(len(self.choices))]

    def pick_of(self, seat: int) -> int | None:
        return self.votes[seat].choice if seat in self.votes else None


class Room(NamedTuple):
    seats: Mapping[str, int] = {}  # by the digest of a student's secret
    ballots: Mapping[str, Ballot] = {}
    round: str | None = None  # the one on screen
    events: int = 0

    def after(self, event: Event) -> "Room":
        room, about = self._replace(events=self.events + 1), event.get("about", "")
        ballot = self.ballots.get(about)
        match event["kind"]:
            case "join" if event["student"] not in self.seats and len(self.seats) < MOST_STUDENTS:
                return room._replace(seats={**self.seats, event["student"]: len(self.seats)})
            case "ask" if ballot is None:
                asked = Ballot(**event["ballot"])
                return room._with(about, asked)._replace(round=about if asked.link else self.round)
            case "open" | "close" if ballot:
                return room._with(about, ballot._replace(is_open=event["kind"] == "open"))
            case "vote" if ballot and ballot.is_open:
                last = ballot.votes.get(event["seat"], Vote(0, -1, 0))
                if event["serial"] > last.serial:
                    vote = Vote(event["choice"], event["serial"], last.changes + 1)
                    votes = {**ballot.votes, event["seat"]: vote}
                    return room._with(about, ballot._replace(votes=votes))
            case "leave_round" if about == self.round:
                return room._replace(round=None)
            case "show_round" if ballot and ballot.link:
                return room._replace(round=about)
        return room

    def _with(self, about: str, ballot: Ballot) -> "Room":
        return self._replace(ballots={**self.ballots, about: ballot})
