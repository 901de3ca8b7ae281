"""How much work the web server accepts."""

from core import Settings
from core.estimators.assessment import Plan
from core.learners import Family
from core.refusals import SettingError

MOST_SECONDS = 2.0
MOST_RESULTS = 4_000_000  # sets times models; three floats each
COSTLY = ("B", "n", "max_degree", "learner", "formula", "coefficients", "sigma2")


def seconds_for(settings: Settings) -> float:
    return settings.B * settings.family.seconds_per_set(settings.n, settings.truth)


def require_affordable(settings: Settings) -> None:
    sliders = {name: Settings.about(name).slider for name in ("B", "n", "max_degree")}
    if all(slider and getattr(settings, name) <= slider.high for name, slider in sliders.items()):
        return
    most = min(
        MOST_SECONDS * settings.B / seconds_for(settings), MOST_RESULTS / len(settings.family)
    )
    if most < settings.B:
        raise SettingError(
            f"B = {settings.B:,} with n = {settings.n:,} and {len(settings.family)} models is over "
            f"the page's limit of about {MOST_SECONDS:g} seconds of work. Lower B to "
            f"{int(most) // 100 * 100:,}, or lower n or max_degree. Python has no such limit.",
            *COSTLY,
        )


def seconds_for_folds(family: Family, n: int, folds: int) -> float:
    """A refit with its predictions costs about three simulated sets."""
    return 3 * min(folds, n) * family.seconds_per_set(n)


def require_affordable_folds(family: Family, n: int, folds: int) -> None:
    slider = Plan.about("folds").slider
    most = max(slider.high if slider else 0, MOST_SECONDS // seconds_for_folds(family, n, 1))
    if min(folds, n) > most:
        raise SettingError(
            f"{folds:,} folds of {n:,} rows are over the page's limit of about {MOST_SECONDS:g} "
            f"seconds of work. Lower folds to {most:.0f}."
        )
