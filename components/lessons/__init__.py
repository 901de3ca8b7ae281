"""Guided lessons. Each is one TOML file in this folder; its name, less the number, is its link."""

import tomllib
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator


class Step(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    link: str = ""  # the settings, as the address bar shows them
    text: str
    question: str = ""
    choices: list[str] = Field([], max_length=8)
    correct: str = ""
    reveal: str = ""  # settings that change once a prediction is made
    look: str = ""  # the id of the graph or table to scroll to
    explanation: str = ""
    claims: list[str] = []  # what the words assert; only the tests read these

    @field_validator("look")
    @classmethod
    def _by_todays_id(cls, look: str) -> str:
        return {"stack-plot": "tradeoff-plot"}.get(look, look)

    @model_validator(mode="after")
    def _has_its_answer(self) -> Self:
        if self.question and self.correct not in self.choices:
            raise ValueError("`correct` must be one of `choices`")
        return self


class Lesson(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str
    summary: str
    steps: list[Step] = Field(min_length=1)


def read_lessons(folder: Path) -> dict[str, Lesson]:
    lessons = {}
    for file in sorted(folder.glob("*.toml")):
        name = file.stem.lstrip("0123456789").removeprefix("-") or file.stem
        try:
            if name in lessons:
                raise ValueError(f"another lesson is called {name}")
            lessons[name] = Lesson(**tomllib.loads(file.read_text(encoding="utf-8-sig")))
        except ValueError as error:
            raise ValueError(f"The lesson {file} cannot be read: {error}") from None
    return lessons


TOUR = "start"
LESSONS = read_lessons(Path(__file__).parent)
