"""How much work the page accepts. These are counts, so they are the same on every machine."""

from core import Settings
from core.estimators.catalogue import Plan
from core.estimators.observed import FROM_DATA_ALONE
from core.estimators.selection import values_per_set
from core.learners import Learner
from core.refusals import SettingError
from core.truth import FLAT

MOST_FITS = 4_000_000  # sets times models; each keeps three errors in memory
MOST_FITTED_POINTS = 500_000_000  # the same, times n
MOST_EFFORT = 4_000_000_000  # the same, times the learner's effort
MOST_REFITTED_POINTS = 200_000_000  # folds times models times rows, times effort
MOST_STUDENTS = 1000
COSTLY = ("B", "n", "max_degree", "learner", "include")


def most_sets(settings: Settings) -> int:
    """The largest B for these settings."""
    fits = min(MOST_FITS, MOST_FITTED_POINTS // settings.n)
    fits = min(fits, int(MOST_EFFORT / settings.n / settings.problem.effort))
    return max(1, fits // len(settings.family))


def require_affordable(settings: Settings) -> None:
    if (most := most_sets(settings)) < settings.B:
        raise SettingError(
            f"B = {settings.B:,} with n = {settings.n:,} and {len(settings.family)} models is over "
            f"the page's limit on work. Lower B to {most:,}, or lower n or the number of models. "
            "Python has no such limit.",
            *COSTLY,
        )


def require_affordable_folds(family: Learner, n: int, folds: int) -> None:
    most = int(MOST_REFITTED_POINTS / (n * len(family) * family.effort(n, FLAT)))
    if min(folds, n) > most:
        raise SettingError(
            f"{folds:,} folds of {n:,} rows are over the page's limit on work. "
            f"Lower folds to {most:,}."
        )


def require_affordable_homework(settings: Settings, plan: Plan, students: int) -> None:
    most = min(MOST_STUDENTS, MOST_EFFORT // values_per_set(settings, FROM_DATA_ALONE, plan))
    if students > most:
        which = "" if most == MOST_STUDENTS else " with this n and learner"
        raise SettingError(
            f"The roster has {students:,} students, and the page takes {most:,}{which}. "
            "Split it, or use the homework command, which has no such limit."
        )
