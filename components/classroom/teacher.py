"""What a teacher does."""

import base64
import json
from urllib.parse import urlsplit

import htpy as h

from ..drawing.markup import Content, join
from ..page import guide
from ..page.reply import Reply
from ..page.request import open_link
from ..page.share import for_other_devices, qr_code
from ..state.state import State
from . import bars
from .following import LOOK_UP, for_followers
from .messages import Message, RefusalError, Status
from .projector import class_frame
from .register import Live, Register, Screen, digest
from .results import results
from .room import MOST_BALLOTS, Ballot, Event
from .rounds import first_round, second_round
from .storage import MOST_EVENTS, SPARE_EVENTS

MOST_PICTURE_BYTES = 1_000_000
LONGEST_TEXT = 500  # of a question or a choice


class Teacher:
    def __init__(self, register: Register, live: Live) -> None:
        self._register, self._live = register, live

    def does(self, message: Message) -> Status:
        about, room, extra = message.about, self._live.room, Status()
        match message.act:
            case "open" | "close" | "leave_round" | "show_round" if about in room.ballots:
                self._tell({"kind": message.act, "about": about})
            case "fit" | "surprise":
                settings = open_link(message.link).state.settings
                self._ask(f"round {message.serial}", first_round(settings, message.act != "fit"))
            case "again" if about == room.round:
                self._ask(f"{about} again", second_round(about, room.ballots[about]))
            case "results":
                content = base64.b64encode(results(room)).decode()
                extra["file"] = {"name": f"class-{self._live.record.code}.csv", "base64": content}
            case "end":
                self._register.end(self._live)
                raise RefusalError("The class has ended, and is deleted.", is_over=True)
        return self._status(message) | extra

    def shows(self, reply: Reply, serial: int) -> None:
        """Give followers this picture, and ask its question."""
        if serial < self._live.screen.serial:
            return
        state, question = open_link(reply["link"]).state, None
        picture = json.dumps(for_followers(reply, state), ensure_ascii=False)
        if len(picture.encode()) > MOST_PICTURE_BYTES:
            picture = json.dumps(for_followers(reply, state, instead=LOOK_UP), ensure_ascii=False)
            reply["alerts"].append("This picture is too large for the phones. Switch a layer off.")
        is_told = state.options.answer is not None
        try:
            question = self._question(state, is_told)
        except RefusalError as refusal:
            reply["alerts"].append(refusal.status["problem"])
        screen = Screen(digest(self._live.record.key, picture), picture, question, is_told, serial)
        self._register.show(self._live, screen)

    def _question(self, state: State, is_told: bool) -> str | None:
        """Its ballot is closed before any phone is given the answer."""
        if (step := guide.current_step(state)) is None or not step.question:
            return None
        about = digest(self._live.record.key, state.options.lesson, state.options.step)
        if not is_told:
            texts = [text[:LONGEST_TEXT] for text in (step.question, *step.choices)]
            self._ask(about, Ballot(texts[0], texts[1:], step.choices.index(step.correct)))
        elif about in (ballots := self._live.room.ballots) and ballots[about].is_open:
            self._tell({"kind": "close", "about": about})
        return about

    def _ask(self, about: str, ballot: Ballot) -> None:
        if about in self._live.room.ballots:
            return
        if len(self._live.room.ballots) >= MOST_BALLOTS:
            raise RefusalError(f"A class takes {MOST_BALLOTS} questions and rounds. Start another.")
        self._tell({"kind": "ask", "about": about, "ballot": ballot._asdict()})

    def _tell(self, event: Event) -> None:
        if self._live.room.events >= MOST_EVENTS + SPARE_EVENTS // 2:
            raise RefusalError("This class can hold no more. Download its results, and end it.")
        self._live = self._register.tell(self._live, event)

    def _status(self, message: Message) -> Status:
        record, room, screen, _ = self._live
        slots = {
            "class-bar": bars.for_teacher(self._live),
            "class-count": f"{len(room.seats):,} joined",
        }
        if message.act in ("start", "invite"):
            slots["class-invitation"] = _invitation(record.code, record.invitation, message)
        status = Status(code=record.code, pause=0.7, shown=screen.serial, version="")
        if room.round:
            ballot = room.ballots[room.round]
            status["version"] = digest(room.round, ballot.is_open, ballot.picks)
            if status["version"] != message.version:
                status["frames"] = [class_frame(ballot, room.ballots.get(ballot.earlier or ""))]
        return status | Status(slots={name: str(join(each)) for name, each in slots.items()})


def _invitation(code: str, invitation: str, message: Message) -> Content:
    address, note = for_other_devices(message.address, message.is_local)
    link, place = f"{address}?join={code}-{invitation}", urlsplit(address)
    return [
        h.div(class_="qr", data_link=link)[qr_code(link)],
        h.div[
            h.p["Scan this, or go to"],
            h.p(class_="address")[f"{place.netloc}{place.path}join"],
            h.p["and type"],
            h.p(id="class-code")[bars.spelled(code)],
            note,
        ],
    ]
