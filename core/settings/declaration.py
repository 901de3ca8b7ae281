"""Declare a setting once. Its validation, control, link key and flag all read the declaration."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from ..memo import memo
from ..refusals import SettingError, shorten

GROUPED_OR_POWER = re.compile(r"[1-9]\d{0,2}(,\d{3})+|\d+(\.\d+)?[eE]\d\d?")  # 5,000 or 5e3


@dataclass(frozen=True)
class Slider:
    low: float
    high: float
    step: float = 1
    logarithmic: bool = False


@dataclass(frozen=True)
class About:
    label: str
    help: str
    allowed: str
    slider: Slider | None = None
    choices: dict[str, str] = field(default_factory=dict, hash=False)


def setting(default: Any, about: About, **limits: Any) -> Any:
    declared = Field(default, **limits)
    declared.metadata.append(about)
    return declared


def whole(
    default: int | None, label: str, help: str, low: int, high: int, slider: Slider | None = None
) -> Any:
    about = About(label, help, f"a whole number from {low:,} to {high:,}", slider)
    return setting(default, about, ge=low, le=high)


def number(
    default: float | None,
    label: str,
    help: str,
    low: float,
    high: float,
    slider: Slider | None = None,
) -> Any:
    allowed = f"a number from {low:g} to {high:g}".replace("e+0", "e").replace("e+", "e")
    return setting(default, About(label, help, allowed, slider), ge=low, le=high)


def choice(label: str, help: str, choices: dict[str, str]) -> Any:
    """One of the keys of `choices`; the first is the default."""
    about = About(label, help, f"one of {', '.join(choices)}", choices=choices)
    return setting(next(iter(choices)), about, pattern=f"^({'|'.join(choices)})$")


class Declared(BaseModel):
    """Frozen settings that accept text, as links and flags give it, and refuse in plain words."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            problem = error.errors()[0]
            cause = problem.get("ctx", {}).get("error")
            if isinstance(cause, SettingError):
                raise cause from None
            name = str(problem["loc"][0])
            raise self.refusal(name, values[name]) from None

    @field_validator("*", mode="before")
    @classmethod
    def _read_text(cls, value: Any, info: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = value.strip().replace("\N{MINUS SIGN}", "-")
        default = cls.model_fields[info.field_name].default
        if isinstance(default, int) and GROUPED_OR_POWER.fullmatch(text):
            return Decimal(text.replace(",", ""))
        if isinstance(default, tuple):
            return text.split(",") if text else ()
        return None if default is None and not text else text

    @classmethod
    @memo()
    def about(cls, name: str) -> About:
        return next(item for item in cls.model_fields[name].metadata if isinstance(item, About))

    @classmethod
    def highest(cls, name: str) -> Any:
        return next(item.le for item in cls.model_fields[name].metadata if hasattr(item, "le"))

    @classmethod
    def refusal(cls, name: str, given: object) -> SettingError:
        if name not in cls.model_fields:
            return SettingError(f"There is no setting called {shorten(name)}.", name)
        about = cls.about(name)
        subject = about.label if name in about.label.split() else f"{about.label} ({name})"
        return SettingError(f"{subject} must be {about.allowed}; got {shorten(given)}.", name)

    def replace(self, **changes: Any) -> Self:
        """A validated copy with some values changed."""
        return type(self)(**{**dict(self), **changes})

    def changed(self) -> dict[str, Any]:
        """The values that differ from their defaults."""
        fields = type(self).model_fields
        return {name: value for name, value in self if value != fields[name].default}
