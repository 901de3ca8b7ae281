"""What a member's browser and the server say to each other."""

from typing import Annotated, Any, Literal, TypedDict

from pydantic import Field

from ..page.request import Member, Text

Short = Annotated[str, Field(max_length=100)]
Steering = Literal["open", "close", "fit", "surprise", "again", "leave_round", "show_round"]


class Message(Member):
    act: Literal["look", "join", "vote", "start", "invite", "results", "end"] | Steering
    about: Short = ""  # a ballot
    choice: int = Field(default=0, ge=0, le=999)
    version: Short = ""  # of the picture that the browser has
    link: Text = ""  # the teacher's settings
    address: str = Field(default="", max_length=500)
    is_local: bool = False  # the server decides this


class Status(TypedDict, total=False):
    code: str
    slots: dict[str, str]  # HTML
    pause: float  # seconds until the browser should look again
    shown: int  # for the teacher: the serial of the picture that followers get
    version: str
    picture: str  # JSON
    frames: list[dict[str, Any]]  # in a round
    chosen: int | None
    file: dict[str, str]
    problem: str
    is_passing: bool  # so the same message should be sent again
    is_over: bool  # this browser is in no class


class RefusalError(Exception):
    def __init__(self, problem: str, is_passing: bool = False, is_over: bool = False) -> None:
        self.status = Status(problem=problem, is_passing=is_passing, is_over=is_over)


def over() -> RefusalError:
    """The same for a wrong secret, so that it tells nobody which codes exist."""
    return RefusalError("This class has ended.", is_over=True)
