"""Controls that are not one setting. An action maps the state and its argument to new values."""

import secrets
from collections.abc import Callable
from functools import partial

from core import Settings
from core.estimators.catalogue import ESTIMATORS
from core.refusals import SettingError, shorten

from . import links
from .options import COLUMNS, LOG_SCALES, OF_ONE_FILE, Options
from .state import State, Values

Action = Callable[[State, str], Values]

TERMS = 6  # coefficients with a slider
DISPLAY = ("present", "theme", "embed", "controls", "home")
SWITCHES = ("hide", "present")


def numbers(text: str, count: int) -> list[float]:
    """An action's argument, such as a pointer's position."""
    try:
        values = [float(part.replace("\N{MINUS SIGN}", "-")) for part in text.split(",")]
    except ValueError:
        values = []
    if len(values) != count or not all(abs(value) <= 1e60 for value in values):
        raise SettingError(
            f"Expected {count} finite number{'s' * (count > 1)}; got {shorten(text)}."
        )
    return values


def defaults(*kept: str) -> Values:
    """A file stays open through a reset, so the choices of how to read it stay too."""
    fields = Settings.model_fields | Options.model_fields
    kept = (*kept, *OF_ONE_FILE, *COLUMNS, *LOG_SCALES)
    return {name: field.default for name, field in fields.items() if name not in kept}


def _other_file(state: State, _: str) -> Values:
    """Columns chosen by name are kept, since it may be the same file, mended."""
    numbered = [name for name in COLUMNS if (getattr(state.options, name) or "").isdecimal()]
    return {name: Options.model_fields[name].default for name in (*OF_ONE_FILE, *numbered)}


def _coefficient(power: int, state: State, text: str) -> Values:
    try:
        (value,) = Settings.checked("coefficients", [text.replace("\N{MINUS SIGN}", "-")])
    except SettingError:
        raise SettingError(
            f"The coefficient of x^{power} (coefficients) must be a number from -1e12 to 1e12; "
            f"got {shorten(text)}.",
            f"c{power}",
        ) from None
    terms = [*state.settings.coefficients, *[0.0] * TERMS]
    terms[power] = value
    while len(terms) > 1 and not terms[-1]:
        terms.pop()
    # A slider that passes through 0 must not vanish under the pointer.
    stays = {"terms": power + 1} if power >= max(len(terms), state.options.terms) else {}
    return {"coefficients": tuple(terms), **stays}


def sliders_shown(state: State) -> int:
    return min(TERMS, max(len(state.settings.coefficients), state.options.terms))


def _toggle(state: State, name: str) -> Values:
    is_allowed = name in SWITCHES and (name == "present" or state.options.offers(name))
    return {name: not getattr(state.options, name)} if is_allowed else {}


def _toggle_estimator(state: State, name: str) -> Values:
    chosen = {*state.options.estimators} ^ {name}
    return {"estimators": tuple(each for each in ESTIMATORS if each in chosen) or (name,)}


def _reset(state: State, _: str) -> Values:
    """An embed goes back to the set-up that its author gave it."""
    if state.options.embed and state.options.home is not None:
        return defaults() | links.read(state.options.home)
    return {} if state.options.embed else defaults("view", "hide", *DISPLAY)


def _step_fold(state: State, text: str) -> Values:
    folds = min(state.options.folds, state.settings.n)
    return {"fold": (min(state.options.fold, folds) - 1 + int(numbers(text, 1)[0])) % folds + 1}


def _step_set(state: State, text: str) -> Values:
    return {"set": (state.options.set + int(numbers(text, 1)[0])) % state.settings.B}


def _new_sample(state: State, _: str) -> Values:
    seed = (state.settings.seed + 1 + secrets.randbelow(99_999)) % 100_000  # never the same one
    return {"seed": seed, "points": (), "point": None}


ACTIONS: dict[str, Action] = {
    **{f"c{power}": partial(_coefficient, power) for power in range(TERMS)},
    "apply": lambda state, query: dict(links.read(query)),
    # The same for a new set-up, which Back undoes.
    "jump": lambda state, query: {"zoom": (), **links.read(query)},
    "add_term": lambda state, _: {"terms": min(TERMS, sliders_shown(state) + 1)},
    "toggle": _toggle,
    "toggle_estimator": _toggle_estimator,
    "step_fold": _step_fold,
    "step_set": _step_set,
    "new_sample": _new_sample,
    "reset": _reset,
    "other_file": _other_file,
}
