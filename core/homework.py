"""Homework: a training set for each student, and a key for their teacher."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import count

from .budget import Budget
from .estimators.catalogue import Plan
from .estimators.marking import Marked, mark
from .files.roster import Roster, Student
from .files.writing import file_stem, spreadsheet
from .refusals import shorten
from .settings import Settings

KEY = "key.csv"
SEEDS = 10**11  # too many to try, and few enough digits for a spreadsheet to show them all


def seed_of(student: Student, settings: Settings) -> int:
    """It stays when the roster changes. Without the truth, an id does not give it away."""
    if student.seed is not None:
        return student.seed
    known = student.id, settings.seed, settings.formula or settings.coefficients, settings.sigma2
    return int.from_bytes(hashlib.sha256(repr(known).encode()).digest()) % SEEDS


def mark_each(roster: Roster, settings: Settings, plan: Plan, budget: Budget) -> Iterator[Marked]:
    """In the roster's order, until the budget runs out."""
    seeds = [seed_of(student, settings) for student in roster.students]
    key = "homework", settings, plan.folds, plan.holdout, hash(tuple(seeds))
    return budget.steps(key, lambda at: mark(settings.replace(seed=seeds[at]), plan), len(seeds))


def homework_files(roster: Roster, settings: Settings, marks: Sequence[Marked]) -> dict[str, bytes]:
    """By their paths. The students' are in a folder of their own, to be handed out whole."""
    stems = _distinct([file_stem(student.id) or "student" for student in roster.students], "{}-{}")
    paths = [f"students/data-{stem}.csv" for stem in stems]
    files, rows, values = {}, [], settings.family.values
    for student, path, (x, y, picks, test) in zip(roster.students, paths, marks, strict=True):
        lines = (f"{a!r},{b!r}\n" for a, b in zip(x.tolist(), y.tolist(), strict=True))
        files[path] = "".join(["x,y\n", *lines]).encode()
        picked = [values[pick] if pick >= 0 else None for pick in picks.values()]
        errors = [float(test[pick]) if pick >= 0 else None for pick in picks.values()]
        rows.append([*student.cells, seed_of(student, settings), path, *picked, *errors])
    pickers = marks[0].picks
    own = ["seed", "file", *(name if name == "best" else f"pick_{name}" for name in pickers)]
    own += [f"test_{name}" for name in pickers]
    theirs = _distinct([*own, *roster.columns], "{} ({})")[len(own) :]
    return {KEY: spreadsheet([[*theirs, *own], *rows])} | files


def homework_made(roster: Roster) -> str:
    """What the teacher should check, and know."""
    count, ids = len(roster.students), " and ".join(map(shorten, roster.told_apart_by[:3]))
    return (
        f"There is a file for {f'each of {count:,} students' if count > 1 else 'one student'}, "
        f"named by {ids}. Hand out the students folder, and keep {KEY}."
    ) + " No header was found, so the first row is a student too." * (not roster.has_header)


def _distinct(names: Sequence[str], numbered: str) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        tried = (numbered.format(name, copy) if copy > 1 else name for copy in count(1))
        taken[next(each for each in tried if each not in taken)] = None
    return [*taken]
