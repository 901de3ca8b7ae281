"""The choices by which people correct how a file is read. Left alone, each is worked out."""

from typing import Annotated, Any

from pydantic import Field

from ..settings.declaration import About, Declared, choice, setting, whole

MOST_MARKED = 100
ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
RowNumber = Annotated[int, Field(ge=1, le=999_999)]


class DataError(ValueError):
    """A file that cannot be used, and why. Each remedy is a label, and a choice that mends it."""

    def __init__(self, message: str, remedies: dict[str, tuple[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.remedies = remedies or {}


def text_setting(label: str, help: str, allowed: str) -> Any:
    return setting(None, About(label, help, allowed), max_length=200)


def _rows(label: str, help: str) -> Any:
    about = About(label, help, f"up to {MOST_MARKED} row numbers")
    return setting((), about, max_length=MOST_MARKED)


class Reading(Declared):
    sheet: str | None = text_setting("Sheet", "The workbook's sheet.", "a name or number")
    header: int | None = whole(None, "Header row", "The row of names; 0 for none.", 0, 999_999)
    separator: str = choice(
        "Separator",
        "What separates columns in a text file.",
        {
            name: name.capitalize()
            for name in ("auto", "comma", "semicolon", "tab", "bar", "spaces")
        },
    )
    decimal: str = choice(
        "Decimal mark", "As in 1.5 or 1,5.", {"auto": "Auto", "point": "Point", "comma": "Comma"}
    )
    dates: str = choice(
        "Dates",
        "Which part of a date comes first.",
        {"auto": "Auto", **ORDERS},
    )
    missing: str | None = text_setting(
        "Missing code",
        "What stands for a missing value. With none, no number is taken for a code.",
        "codes separated by ; or the word none",
    )
    keep: tuple[RowNumber, ...] = _rows("Rows taken in", "Rows to use, whatever they look like.")
    drop: tuple[RowNumber, ...] = _rows("Rows left out", "Rows not to use.")

    def either_way(self, row: int) -> dict[str, tuple[str, Any]]:
        """The remedies for a row that may or may not be data."""
        return self.without(row) | {"It is data": ("keep", (*self.keep, row))}

    def without(self, row: int) -> dict[str, tuple[str, Any]]:
        return {f"Leave row {row:,} out": ("drop", (*self.drop, row))}

    def undone(self) -> dict[str, tuple[str, Any]]:
        """The remedies for choices that leave no table."""
        chosen = {"sheet", "header", "separator"} & self.changed().keys()
        labels = {name: f"Find the {self.about(name).label.lower()}" for name in sorted(chosen)}
        return {label: (name, Reading.model_fields[name].default) for name, label in labels.items()}

    @property
    def codes(self) -> list[str]:
        return [code.strip() for code in (self.missing or "").split(";") if code.strip()]

    def with_code(self, code: str) -> tuple[str, str]:
        return "missing", ";".join([*self.codes, code])
