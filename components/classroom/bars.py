"""The strip along the bottom of the page, for the teacher and for each student."""

from string import ascii_uppercase as letters

import htpy as h
from markupsafe import Markup

from core.memo import memo

from ..drawing.markup import Content, join
from ..page.class_panel import act
from ..page.lesson_bar import lettered
from .register import Live
from .room import Ballot


def spelled(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


def _name(live: Live, rest: str = "") -> h.Element:
    return h.button(type="button", data_open="class")[
        "Class ", h.b[spelled(live.record.code)], rest
    ]


def for_teacher(live: Live) -> Content:
    room, screen, seated = live.room, live.screen, len(live.room.seats)
    about, ballot = live.current
    name = _name(live, f" · {seated:,} joined")
    if ballot is None:
        rounds = [about for about, ballot in room.ballots.items() if ballot.link]
        return _row(name, [act("Last round", "show_round", about) for about in rounds[-1:]])
    done = "handed in" if ballot.link else "answered"
    count = h.p(class_="count")[h.b[f"{len(ballot.votes):,}"], f" of {seated:,} {done}"]
    if ballot.link:
        tools = [
            not ballot.earlier and act("Second round, with cross-validation", "again", about),
            act("Back to the lab", "leave_round", about),
            act("Reveal", "close", about, "primary", disabled=not ballot.is_open),
        ]
    elif ballot.is_open:
        tools = [act("Close and show the tally", "close", about, "primary")]
    else:
        tools = [not screen.is_told and act("Open again", "open", about)]
    is_tallied = not (ballot.link or ballot.is_open)
    return [
        is_tallied and _tally(ballot, screen.is_told),
        _row(name, count, tools),
    ]


def for_student(live: Live, seat: int) -> Content:
    name = _name(live)
    ways = [
        h.button(type="button", id="wander")["Explore on my own"],
        h.button(type="button", id="come-back", class_="primary")["Back to the class"],
    ]
    about, ballot = live.current
    if ballot is None:
        return _row(name, ways)
    mine = ballot.pick_of(seat)
    waiting = ballot.is_open and mine is None and h.p(class_="waiting")["Your turn!"]
    if ballot.link:
        task = ballot.is_open and _hand_in(ballot, about, mine)
    elif ballot.is_open:
        task = _choices(ballot.choices, about, mine)
    else:
        task = _tally(ballot, live.screen.is_told, mine)
    return [h.div(class_="task")[task], _row(name, waiting, ways)]


def _row(*content: Content) -> h.Element:
    return h.div(class_="buttons row")[content]


@memo()
def _lettered(index: int, choice: str) -> Markup:
    """Every phone asks for these every second, and Markdown is slow."""
    return join(lettered(index, choice))


def _choices(choices: list[str], about: str, mine: int | None) -> Content:
    buttons = [
        act(
            _lettered(index, choice),
            "vote",
            about,
            data_value=str(index),
            aria_pressed=str(index == mine).lower(),
        )
        for index, choice in enumerate(choices)
    ]
    said = (
        "Choose one." if mine is None else f"{letters[mine]} is counted. You can still change it."
    )
    return [h.div(class_="buttons answers")[buttons], h.p(class_="hint receipt")[said]]


def _hand_in(ballot: Ballot, about: str, mine: int | None) -> Content:
    said = "Move the slider, then hand in your fit."
    if mine is not None:
        said = f"Handed in: {ballot.choices[mine]}. You can still change it."
    return h.div(class_="buttons row")[
        h.p(class_="hint receipt")[said], act("Hand in", "vote", about, "primary")
    ]


def _tally(ballot: Ballot, is_told: bool, mine: int | None = None) -> Content:
    counts = ballot.tally
    return h.ol(class_="tally", aria_label="Tally")[
        [
            h.li(
                class_={"correct": is_told and index == ballot.correct},
                style=f"--share:{count / max(1, sum(counts)):.3f}",
            )[
                _lettered(index, choice),
                is_told and index == ballot.correct and h.span(role="img", aria_label="right")["✓"],
                index == mine and h.i["yours"],
                h.b[f"{count:,}"],
            ]
            for index, (choice, count) in enumerate(zip(ballot.choices, counts, strict=True))
        ]
    ]
