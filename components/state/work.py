"""How much work the web server accepts."""

from core import Settings
from core.declaration import SettingError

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
