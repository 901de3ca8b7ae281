"""Find rows that sum up or describe the others.

Three things give one away: its label, its place, and its numbers being statistics of the rest.
Two of them leave it out, and one alone makes the reader ask. Being large is no sign at all.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints

# A label that can mean nothing else, and the stronger and weaker words of any other.
PLAIN_LABEL = re.compile(
    r"((grand |sub-? ?|column |overall )?totals?|(class |overall )?(mean|average|avg|median)s?"
    r"|st(andard|d|\.)? ?(dev(iation)?|err(or)?)|stdev\S*|variance|summe|gesamt|insgesamt"
    r"|mittelwert|moyenne|out of|weight(ing)?|(max(imum|\.)?|full|total) (points|pts|marks?|score)"
    r"|(points?|pts|marks|total) (possible|available)|possible \w+)\.?( ?\(.*\))?:?",
    re.IGNORECASE,
)
TELLING_WORD = re.compile(r"\b((sub)?totals?|means?|averages?|avg|median)\b", re.IGNORECASE)
SUMMARY_WORD = re.compile(
    r"\b(sum(mary)?|all|overall|std|sd|max(imum)?|min(imum)?|highest|lowest|quartile|possible"
    r"|points|perfect|key)\b|^(n|count|s\.?[de]\.?|sem|var|q[13]|\d\d%)$",
    re.IGNORECASE,
)
FEWEST_OTHERS = 4  # among fewer, a row is too often a statistic of the rest by chance
MOST_AT_AN_END = 5
MOST_LABELLED = 200
LONGEST_GROUP = 2000  # rows that a subtotal may add up
TELLING_DIGITS = 5  # in x and y together; so many do not agree by chance

Statistics = dict[str, float]


class Candidates(NamedTuple):
    """The rows that hold values, in the file's order."""

    values: Floats  # (2, rows)
    labels: dict[int, str]  # by place, of those that `may_label_summary` holds for
    gaps: set[int]  # the places of rows that a blank line parts from the one before


class Summary(NamedTuple):
    place: int
    reason: str
    is_certain: bool


def may_label_summary(cell: str) -> bool:
    return bool(
        PLAIN_LABEL.fullmatch(cell) or TELLING_WORD.search(cell) or SUMMARY_WORD.search(cell)
    )


def find_summaries(rows: Candidates) -> list[Summary]:
    left = np.arange(rows.values.shape[1])
    found: list[Summary] = []
    for finder in (_by_label, _subtotals, _at_the_ends, _sorted_in):
        if len(left) > 1:
            found += finder(rows, left)
            left = np.setdiff1d(left, [summary.place for summary in found])
    return found


def _by_label(rows: Candidates, places: Ints) -> Iterator[Summary]:
    counts = Counter(rows.labels.values())
    labels = {at: label for at, label in rows.labels.items() if counts[label] <= 2}  # no category
    if len(labels) > MOST_LABELLED:  # then the words are ordinary ones, as in titles or notes
        labels = {at: label for at, label in labels.items() if PLAIN_LABEL.fullmatch(label)}
    if len(plain := np.setdiff1d(places, list(labels))) < 2:
        return
    overall = _statistics(rows.values[:, plain], is_thorough=True)
    for place, label in sorted(labels.items()):
        row, (above, below) = rows.values[:, place], np.split(plain, [plain.searchsorted(place)])
        is_plain, matches = bool(PLAIN_LABEL.fullmatch(label)), _matches(row, overall)
        if len(above) and len(below):
            # It may be the first of a few rows of statistics, whose other labels are unknown.
            leads = is_plain and len(below) <= MOST_AT_AN_END < len(above) and not all(matches)
            if leads := leads and all(_matches(row, _statistics(rows.values[:, above], True))):
                yield from (Summary(int(at), "below the summary rows", False) for at in below)
            is_suspect = is_plain or bool(TELLING_WORD.search(label))
            is_certain = is_suspect and (leads or all(matches) or _ends_a_group(rows, place))
        else:
            is_ceiling = bool((row >= rows.values[:, plain].max(axis=1)).all())
            has_company = not labels.keys().isdisjoint({place - 1, place + 1})
            is_suspect = is_plain or is_ceiling or any(matches) or bool(TELLING_WORD.search(label))
            is_set_off = place in rows.gaps or is_ceiling or any(matches)
            is_group_total = "total" in label.lower() and _ends_a_group(rows, place)
            is_certain = all(matches) or has_company or is_group_total or (is_plain and is_set_off)
        if is_certain or is_suspect:
            yield Summary(place, f"labelled {label!r}", is_certain)


def _ends_a_group(rows: Candidates, place: int) -> bool:
    sums = np.cumsum(rows.values[1, :place][::-1][:LONGEST_GROUP])[1:]
    return bool(_is_close(rows.values[1, place], sums).any())


def _subtotals(rows: Candidates, places: Ints) -> Iterator[Summary]:
    """Each row that adds up all those since the last such row."""
    while len(places) > 3:
        values = rows.values[:, places[:LONGEST_GROUP]]
        adds_up = np.isclose(2 * values, values.cumsum(axis=1), rtol=1e-9, atol=0) & (values != 0)
        if not len(ends := np.flatnonzero(adds_up.all(axis=0)[3:]) + 3):
            return
        place, is_last = int(places[ends[0]]), ends[0] == len(places) - 1
        digits, is_marked = _digits(values[:, ends[0]]), place in rows.gaps or place in rows.labels
        if is_last or is_marked or digits >= TELLING_DIGITS - 1:
            yield Summary(place, "the sum of the rows above", is_marked or digits >= TELLING_DIGITS)
        places = places[ends[0] + 1 :]


def _at_the_ends(rows: Candidates, places: Ints) -> Iterator[Summary]:
    """The largest block at each end whose every row is another statistic of the rest."""
    for is_top in (False, True):
        for size in range(min(MOST_AT_AN_END, len(places) - FEWEST_OTHERS), 0, -1):
            block, rest = np.split(places, [size]) if is_top else np.split(places, [-size])[::-1]
            is_apart = (rest if is_top else block)[0] in rows.gaps
            statistics = _statistics(rows.values[:, rest], is_thorough=is_apart)
            names = [_statistic_named(rows.values[:, place], statistics) for place in block]
            if all(names) and len(set(names)) == size:
                for place, name in zip(block.tolist(), names, strict=True):
                    row = rows.values[:, place]
                    is_telling = _digits(row) >= TELLING_DIGITS and (
                        size > 1 or _is_sum(row, rows.values[:, rest])
                    )
                    yield Summary(place, f"the {name} of the other rows", is_apart or is_telling)
                places = rest
                break
            row = rows.values[:, block[0]]
            if size == 1 and _digits(row) >= TELLING_DIGITS and _is_sum(row, rows.values[:, rest]):
                yield Summary(int(block[0]), "the sum of the other rows in one column", False)


def _sorted_in(rows: Candidates, places: Ints) -> Iterator[Summary]:
    """A total that stands among the others, as World does among countries."""
    values = rows.values[:, places]
    at = int(np.abs(values[1] - values[1].sum() / 2).argmin())
    row, others = values[:, at], np.delete(values, at, axis=1)
    if len(places) > FEWEST_OTHERS and row.all() and all(map(_is_close, row, others.sum(axis=1))):
        is_telling = _digits(row) >= TELLING_DIGITS and _is_sum(row, others)
        yield Summary(int(places[at]), "the sum of the other rows", is_telling)


def _statistics(columns: Floats, is_thorough: bool) -> list[Statistics]:
    def of(values: Floats) -> Statistics:
        found = {
            "sum": values.sum(),
            "mean": values.mean(),
            "standard deviation": values.std(ddof=1),
        }
        if is_thorough:  # with those that an ordinary row may well repeat
            names = "minimum", "lower quartile", "median", "upper quartile", "maximum"
            found |= dict(zip(names, np.quantile(values, np.linspace(0, 1, 5)), strict=True))
            found |= {"variance": values.var(ddof=1), "spread": values.std(), "count": len(values)}
        return found

    return [*map(of, columns)]


def _matches(row: Floats, statistics: list[Statistics]) -> list[list[str]]:
    """For x and for y, the statistics that it could be."""
    pairs = zip(row, statistics, strict=True)
    return [
        [name for name, exact in own.items() if _is_close(value, exact)] for value, own in pairs
    ]


def _statistic_named(row: Floats, statistics: list[Statistics]) -> str:
    """That of y, if x is one too. Beside a sum it may be another, as a mean rate is."""
    of_x, of_y = _matches(row, statistics)
    if shared := [name for name in of_y if name in of_x]:
        return shared[0]
    return "sum" if of_x and of_y and "sum" in of_x + of_y else ""


def _is_sum(row: Floats, others: Floats) -> bool:
    """Exactly, in either column."""
    return bool(np.isclose(row, others.sum(axis=1), rtol=1e-9, atol=0).any())


def _is_close(written: float, exact: Floats | float) -> Bools:
    """Whether it is that number rounded, and not so coarsely that anything would be."""
    decimals = len(f"{written:.10f}".rstrip("0").partition(".")[2])
    last_digit = 1.01 * 10.0**-decimals if decimals else 0.51
    return np.abs(written - exact) <= np.clip(
        last_digit, 1e-12 * np.abs(exact), 0.01 * np.abs(exact)
    )


def _digits(row: Floats) -> int:
    """How many significant digits agree, which says how unlikely chance is."""
    return sum(len(f"{abs(value):.9e}"[:11].replace(".", "").rstrip("0")) for value in row)
