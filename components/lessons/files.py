"""Lessons as TOML."""

import re
import tomllib
from pathlib import Path

import tomli_w

from core.files.text import decoded

from .lesson import Lesson

NUMBER = re.compile(r"\d*")


def from_toml(content: bytes) -> Lesson:
    try:
        return Lesson.checked(tomllib.loads(decoded(content)))
    except RecursionError:
        raise ValueError("its brackets are nested too deeply.") from None


def as_toml(lesson: Lesson) -> str:
    heading = tomli_w.dumps(lesson.model_dump(exclude={"steps"} if lesson.steps else None))
    # Left to itself, the writer would squeeze short steps onto one line each.
    steps = (tomli_w.dumps(step.model_dump(exclude_defaults=True)) for step in lesson.steps)
    return "\n[[steps]]\n".join([heading, *steps])


def read_lessons(folder: Path) -> dict[str, Lesson]:
    """The number that begins a file's name sets the order, and the rest names its link."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder of lessons at {folder}.")
    lessons = {}
    for file in sorted(folder.glob("[!.]*.toml"), key=_place):
        name = NUMBER.sub("", file.stem, count=1).removeprefix("-") or file.stem
        try:
            if name in lessons:
                raise ValueError(f"another lesson is called {name}")
            lessons[name] = from_toml(file.read_bytes()).whole()
        except ValueError as error:
            raise ValueError(f"The lesson {file} cannot be read: {error}") from None
    return lessons


def _place(file: Path) -> tuple[float, str]:
    return float(NUMBER.findall(file.stem)[0] or "inf"), file.stem
