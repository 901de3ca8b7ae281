"""What a lesson holds. A draft is the same, but may still have gaps."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from core.refusals import SettingError

from ..state import links

MOST_STEPS, MOST_CHOICES = 99, 8
MOST_BYTES = 60_000  # of a lesson from a visitor, whether in a file or unpacked from a link
TOO_LARGE = f"A lesson may take at most {MOST_BYTES // 1000} KB. Split it in two."
FAULTS = {"missing": " is missing.", "extra_forbidden": " is no part of a lesson."}


class _Part(BaseModel):
    # Given any limit, pydantic also refuses half a surrogate pair, which UTF-8 cannot hold.
    model_config = ConfigDict(frozen=True, extra="forbid", str_max_length=10 * MOST_BYTES)

    def replace(self, **changes: Any) -> Self:
        return self.checked({**dict(self), **changes})

    @classmethod
    def checked(cls, fields: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            problem = error.errors()[0]
            place = (f"{at + 1}" if isinstance(at, int) else at[:30] for at in problem["loc"])
            where = " ".join(place).replace("steps ", "step ")
            reason = problem["msg"].removeprefix("Value error, ").rstrip(".")
            fault = FAULTS.get(problem["type"], f": {reason[0].lower()}{reason[1:]}.")
            raise SettingError(where + fault, "lesson") from None


class Step(_Part):
    link: str = ""  # the settings, as the address bar shows them
    text: str
    question: str = ""
    choices: list[str] = Field(default=[], max_length=MOST_CHOICES)
    correct: str = ""
    reveal: str = ""  # settings that change once a prediction is made
    look: str = ""  # the id of the graph or table to scroll to
    explanation: str = ""
    claims: list[str] = []  # what the words assert; only the tests read these

    @field_validator("link", "reveal")
    @classmethod
    def _as_query(cls, link: str) -> str:
        """A whole address may be pasted in."""
        query = links.query_of(link) if link.startswith(("http://", "https://")) else link
        links.read_all(query)  # a damaged hidden part is refused here, and not at every reading
        return query

    @field_validator("look")
    @classmethod
    def _by_todays_id(cls, look: str) -> str:
        return {"stack-plot": "tradeoff-plot"}.get(look, look)


class Lesson(_Part):
    title: str
    summary: str = ""
    steps: list[Step] = Field(max_length=MOST_STEPS)

    @property
    def gap(self) -> str | None:
        """What keeps it from being taught."""
        for number, step in enumerate(self.steps, 1):
            if step.question and step.correct not in step.choices:
                return f"Step {number} needs a correct answer that is one of its choices."
        return None if self.steps else "The lesson has no steps yet."

    def whole(self) -> Self:
        if self.gap:
            raise SettingError(self.gap, "lesson")
        return self
