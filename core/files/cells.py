"""Tell what a cell holds: a number, a date, nothing, or text."""

import re

from .dates import DATE

NOTHING = {"na", "nan", "nat", "null", "none", "missing", "nd"}  # whatever punctuates them
SPREADSHEET_ERROR = re.compile(r"#(n/a|[a-z/_0]+[!?])")
SPACERS = " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"  # that may group thousands
SYMBOL = r"(?:[A-Z]{0,2}\$|[%‰€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr|zł)"
_GAP = "[ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]?"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}{SPACERS}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    priced = rf"{SYMBOL}{_GAP}-?{digits}|{digits}{_GAP}{SYMBOL}"
    # An accountant's brackets mean a minus, but only around money.
    return re.compile(rf"[-+−]?(?:{digits}|{priced})|\((?!.*%)(?:{priced})\)", re.A)


WRITTEN_WITH = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in WRITTEN_WITH.values())


def is_value(cell: str) -> bool:
    return is_number(cell) or bool(DATE.fullmatch(cell))


def is_missing(cell: str) -> bool:
    """A mark with no letter or digit, such as ? or ***, or a word for nothing."""
    letters = "".join(filter(str.isalnum, cell)).lower()
    return not letters or letters in NOTHING or bool(SPREADSHEET_ERROR.fullmatch(cell.lower()))


def is_word(cell: str) -> bool:
    return not (is_value(cell) or is_missing(cell))
