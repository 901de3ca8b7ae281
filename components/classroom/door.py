"""Find out who a message is from, and in which class."""

import re
from contextlib import suppress
from secrets import compare_digest

from core.refusals import SettingError

from ..environment import OFF
from ..page.reply import Reply
from ..page.request import Request
from .messages import Message, RefusalError, Status, over
from .register import CODE_LENGTH, FRESH, MOST_CLASSES, Live, Register, digest
from .storage import Storage, StoreDownError
from .student import Student
from .teacher import Teacher
from .throttle import Throttle

DOWN = "The class is out of reach, since its store is down. The rest of the lab works. Retrying…"
BUSY = "There have been many tries from this network. Retrying… The QR code works at once."
START_TRIES = 5  # what starting a class counts as
PATIENT_TURNS = 4  # after these, followers get a picture that is still sharpening


class Door:
    def __init__(self, place: str) -> None:
        self._is_shut = place == OFF
        self._register, self._throttle = Register(Storage(place)), Throttle()

    def answer(self, message: Message, address: str) -> Status:
        try:
            return self._member(message, address).does(message)
        except RefusalError as refusal:
            return refusal.status
        except SettingError as error:
            return Status(problem=str(error))
        except StoreDownError:
            return Status(problem=DOWN, is_passing=True)

    def pass_on(self, request: Request, reply: Reply) -> Reply:
        """A teacher's settled picture goes to the class."""
        if self._is_shut or request.teacher is None or "figures" not in reply:
            return reply
        if request.drag_from is not None or (
            reply["provisional"] and request.turn != PATIENT_TURNS
        ):
            return reply
        with suppress(StoreDownError):  # the page sends it again once the store is back
            live = self._register.find(request.teacher.code)
            if live and _is_teacher(live, request.teacher.secret):
                Teacher(self._register, live).shows(reply, request.teacher.serial)
        return reply

    def _member(self, message: Message, address: str) -> Teacher | Student:
        if self._is_shut:
            raise RefusalError("Live classes are switched off on this server.", is_over=True)
        if message.act == "start":
            return Teacher(self._register, self._started(message.secret, address))
        if message.act == "join":
            return Student(self._register, self._invited(message.code, address), message.secret)
        # This worker's copy may be too old to hold a student who has just joined.
        for age in (FRESH * (message.act == "look"), 0):
            if (live := self._register.find(message.code, age)) is None:
                break
            if _is_teacher(live, message.secret):
                return Teacher(self._register, live)
            if (student := Student(self._register, live, message.secret)).is_seated:
                return student
        raise over()

    def _started(self, key: str, address: str) -> Live:
        if not self._throttle.allows(address):
            raise RefusalError(BUSY, is_passing=True)
        self._throttle.count(address, START_TRIES)
        if (live := self._register.start(key)) is None:
            full = f"This server already has {MOST_CLASSES} classes. Try again when one has ended."
            raise RefusalError(full, is_over=True)
        return live

    def _invited(self, typed: str, address: str) -> Live:
        """Only wrong codes are counted, and an invitation always gets in."""
        letters = re.sub(r"[\W_]", "", typed).upper()
        code, invitation = letters[:CODE_LENGTH], letters[CODE_LENGTH:].lower()
        live = self._register.find(code)
        if live and compare_digest(live.record.invitation.encode(), invitation.encode()):
            return live
        if not self._throttle.allows(address):
            raise RefusalError(BUSY, is_passing=True)
        if live is None or invitation:
            self._throttle.count(address)
            raise RefusalError("No class has that code. It may have ended.", is_over=True)
        return live


def _is_teacher(live: Live, secret: str) -> bool:
    return compare_digest(live.record.key, digest(secret))
