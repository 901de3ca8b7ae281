"""Tell what a cell holds: a number, a date, nothing, or text."""

import re

NOTHING = {"na", "n/a", "n.a.", "nan", "nat", "null", "none", "missing", "<na>", "nd", "n.d."}
SPREADSHEET_ERROR = re.compile(r"#(n/a|[a-z/_0]+[!?])")
SPACERS = " '’\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"  # that may group thousands
SYMBOL = r"(?:[A-Z]{0,2}\$|[%‰€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr|zł)"
_GAP = "[ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?)?"
# Day and month in either order, and then the year.
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d)({_TIME})", re.I | re.A)
DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d{{4}}[-/](?:0\d|1[0-2])|\d\d?[-/.]\d\d?[-/.](?:\d\d){{1,2}}"
    rf"|\d\d?[- ]{_MONTH}[- ](?:\d\d){{1,2}}|{_MONTH}[- ](?:\d\d?,? )?\d{{4}}){_TIME}",
    re.I | re.A,
)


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
    lower = cell.lower()
    return (
        lower in NOTHING
        or not any(map(str.isalnum, cell))
        or bool(SPREADSHEET_ERROR.fullmatch(lower))
    )


def is_word(cell: str) -> bool:
    return not (is_value(cell) or is_missing(cell))
