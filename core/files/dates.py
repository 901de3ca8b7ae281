"""Read dates as days from the start of 1970, refusing to guess the order of their parts."""

import re

import numpy as np

from ..arrays import Floats
from ..refusals import shorten
from .reading import ORDERS, DataError

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[-+]\d\d(?::?\d\d)?)?)?"
_FORMS = {
    "figures": r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<third>\d{4}|\d\d)",
    "short": rf"(?P<day_month>(?:\d\d?[- ])?{_MONTH})[- ](?P<yy>\d\d)",
    "period": r"(?P<year>\d{4})[- ]?(?:M(?P<month>\d\d)|Q(?P<quarter>[1-4]))",
    "whole": rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d{{4}}[-/](?:0\d|1[0-2])|(?:0\d|1[0-2])/\d{{4}}"
    rf"|(?:\d\d?[- ])?{_MONTH}[- ](?:\d\d?,? )?\d{{4}}|\d{{4}}[- ]{_MONTH}",
}
DATE = re.compile(
    f"(?:{'|'.join(f'(?P<{name}>{form})' for name, form in _FORMS.items())})(?P<time>{_TIME})",
    re.IGNORECASE | re.ASCII,
)
LATEST_SHORT_YEAR = 2068


def days_of(name: str, cells: list[str], order: str) -> Floats:
    import pandas as pd

    found = [date for cell in cells if (date := DATE.fullmatch(cell))]
    figures = [date for date in found if date["figures"]]
    if order == "auto" and figures:
        order = _order_of(name, figures)
    texts = _in_full(found, order)
    # One format for all is fifty times quicker than working each date out anew.
    spelling = "ISO8601" if figures else pd.tseries.api.guess_datetime_format(texts[0]) or "mixed"
    dates = pd.to_datetime(texts, format=spelling, utc=True, errors="coerce")
    if dates.hasnans:
        dates = pd.to_datetime(texts, format="mixed", utc=True, errors="coerce")
    if dates.hasnans:
        way = f" with the {ORDERS[order].lower()}" if figures else ""
        odd = shorten(cells[dates.isna().argmax()])
        raise DataError(f"Column {shorten(name)} has {odd}, which is no date{way}.")
    return dates.tz_localize(None).to_numpy().astype("datetime64[ms]").astype(float) / 86_400_000


def spelled_dates(days: Floats) -> list[str]:
    seconds = np.round(days * 86400).astype("datetime64[s]")
    return [str(moment).removesuffix("T00:00:00").replace("T", " ") for moment in seconds]


def _order_of(name: str, dates: list[re.Match[str]]) -> str:
    first, second, third = np.array([d.group("first", "second", "third") for d in dates], int).T
    possible = []
    if first.max() <= 31 and second.max() <= 12:
        possible.append("dmy")
    # Nobody writes the month first with points between.
    if first.max() <= 12 and dates[0]["mark"] != "." and (first != second).any():
        possible.append("mdy")
    # A year seldom changes more often than the day does.
    if third.max() <= 31 and second.max() <= 12 and len(set(third)) > len(set(first)):
        possible += ["ymd"] * all(len(date["first"]) == 2 for date in dates)
    if len(possible) > 1:
        raise DataError(
            f"Column {shorten(name)} is ambiguous: {dates[int((first != second).argmax())][0]} "
            f"could have the {' or the '.join(ORDERS[order].lower() for order in possible)}.",
            {ORDERS[order]: ("dates", order) for order in possible},
        )
    return possible[0] if possible else "dmy"


def _in_full(dates: list[re.Match[str]], order: str) -> list[str]:
    """With four digits for the year, and no doubt which part is which."""

    def parts(date: re.Match[str]) -> dict[str, str]:
        if date["figures"]:
            return dict(zip(order, date.group("first", "second", "third"), strict=True))
        return {"y": date["yy"] or ""}

    years = _centuries({year for date in dates if 0 < len(year := parts(date)["y"]) <= 2})

    def spelled(date: re.Match[str]) -> str:
        own = parts(date)
        year = years.get(own["y"], own["y"])
        if date["figures"]:
            # pandas would take a month above 12 for the day.
            return f"{year}-{own['m']:0>2}-{own['d']:0>2}{date['time']}" * (int(own["m"]) <= 12)
        if date["period"]:
            return f"{date['year']}-{int(date['month'] or 3 * int(date['quarter']) - 2):02}"
        return f"{date['day_month']} {year}{date['time']}" if date["short"] else date[0]

    return [*map(spelled, dates)]


def _centuries(short: set[str]) -> dict[str, str]:
    """The full years that lie closest together, so that 68, 69 and 70 follow one another."""
    if not (years := sorted(map(int, short))):
        return {}
    last = years[int(np.argmax(np.diff([*years, years[0] + 100])))]
    end = LATEST_SHORT_YEAR - (LATEST_SHORT_YEAR - last) % 100
    return {text: str(end - (last - int(text)) % 100) for text in short}
