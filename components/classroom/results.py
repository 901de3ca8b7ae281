"""A class's results as a spreadsheet, with one row a student."""

from collections import Counter
from collections.abc import Mapping
from string import ascii_uppercase as letters

from core.files.writing import spreadsheet

from .room import Ballot, Room
from .rounds import crowd_of

Columns = dict[str, Mapping[int, object]]  # each by seat


def results(room: Room) -> bytes:
    columns: Columns = {}
    numbers: Counter[str] = Counter()
    for ballot in (ballot for ballot in room.ballots.values() if ballot.votes):
        numbers[kind := "round" if ballot.link else "question"] += 1
        name = f"{kind} {numbers[kind]}"
        columns |= _of_round(name, ballot) if ballot.link else _of_question(name, ballot)
    rows = (
        [seat + 1, *(column.get(seat) for column in columns.values())]
        for seat in room.seats.values()
    )
    return spreadsheet([["student", *columns], *rows])


def _of_question(name: str, ballot: Ballot) -> Columns:
    picks = ballot.picks.items()
    return {
        f"{name}: {ballot.title}": {s: f"{letters[c]}: {ballot.choices[c]}" for s, c in picks},
        f"{name} correct": {seat: int(choice == ballot.correct) for seat, choice in picks},
    }


def _of_round(name: str, ballot: Ballot) -> Columns:
    crowd, name = crowd_of(ballot), name + " (CV)" * bool(ballot.earlier)
    values = {"model": [ballot.choices[model] for model in crowd.models]}
    values |= {kind: errors.tolist() for kind, errors in crowd.errors._asdict().items()}
    values["place"] = crowd.places.tolist()
    return {f"{name} {k}": dict(zip(crowd.students, v, strict=True)) for k, v in values.items()}
