"""Guided lessons: the TOML files in this folder, and those in a folder that the host names."""

import os
from pathlib import Path

from .. import environment
from .files import read_lessons
from .lesson import Lesson, Step

__all__ = ["LESSONS", "TOUR", "Lesson", "Step", "read_lessons"]

TOUR = "start"


def _offered() -> dict[str, Lesson]:
    """The host's come first, and take the place of any with the same name."""
    folder = os.environ.get(environment.LESSONS)
    hosts = read_lessons(Path(folder)) if folder else {}
    return hosts | read_lessons(Path(__file__).parent) | hosts


LESSONS = _offered()
