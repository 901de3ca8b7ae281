"""Find rows that sum up or describe the others.

Three things give one away: its label, its place, and its numbers being statistics of the rest.
Being large is no sign at all.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints

_SURE = (
    r"(grand |sub-? ?|column |overall )?totals?|(class |overall )?(mean|average|avg|median)s?"
    r"|st(andard|d|\.)? ?(dev(iation)?|err(or)?)|stdev\S*|variance|summe|gesamt|insgesamt"
    r"|mittelwert|moyenne|points? possible|out of|max(imum|\.)? (points|marks?|score)"
)
_MAYBE = r"sum|all( \w+)?|overall|n|count|s\.?[de]|std|sem|var|(min|max)(imum)?|range|weight"
LABEL = re.compile(rf"(?:(?P<sure>{_SURE})|{_MAYBE})\.?( ?\(.*\))?:?", re.IGNORECASE)
FEWEST_OTHERS = 4  # among fewer, a row is too often a statistic of the rest by chance
MOST_AT_AN_END = 5


class Candidates(NamedTuple):
    """The rows that hold values, in the file's order."""

    values: Floats  # (2, rows)
    labels: dict[int, str]  # by place, of those that LABEL matches
    gaps: set[int]  # the places of rows that a blank line or a note parts from the one before


class Summary(NamedTuple):
    place: int
    reason: str
    is_certain: bool


def find_summaries(rows: Candidates) -> Iterator[Summary]:
    is_plain = np.ones(rows.values.shape[1], dtype=bool)
    is_plain[list(rows.labels)] = False
    if is_plain.sum() < 2:
        return
    yield from _labelled(rows, is_plain)
    plain = np.flatnonzero(is_plain)
    for found in _at_the_ends(rows, plain):
        plain = plain[plain != found.place]
        yield found
    if len(plain) > FEWEST_OTHERS:  # a total can be sorted in among the others
        values = rows.values[:, plain]
        place = int(np.abs(values[1] - values[1].sum() / 2).argmin())
        others = np.delete(values, place, axis=1)
        if all(map(_is_close, values[:, place], others.sum(axis=1))) and values[:, place].all():
            is_exact = _digits(values[:, place]) >= 5
            yield Summary(int(plain[place]), "the sum of the other rows", is_exact)


def _labelled(rows: Candidates, is_plain: Bools) -> Iterator[Summary]:
    plain = np.flatnonzero(is_plain)
    overall = [_statistics(values, extremes=True) for values in rows.values[:, plain]]
    counts, start = Counter(rows.labels.values()), 0
    for place, label in sorted(rows.labels.items()):
        row, group = rows.values[:, place], rows.values[:, start:place]
        start = place + 1
        is_sure = bool((found := LABEL.fullmatch(label)) and found["sure"])
        is_subtotal = group.shape[1] > 1 and _is_close(row[1], group[1].sum())
        if counts[label] > 2:  # a category, unless it adds up its group
            if is_sure and is_subtotal:
                yield Summary(place, f"labelled {label!r}", True)
            continue
        matches = [
            any(_is_close(v, s) for s in of.values()) for v, of in zip(row, overall, strict=True)
        ]
        is_outside = not plain[0] < place < plain[-1]
        is_apart = is_outside and not rows.gaps.isdisjoint(range(plain[-1] + 1, place + 1))
        if all(matches) or is_apart or (is_sure and (is_outside or is_subtotal or any(matches))):
            yield Summary(place, f"labelled {label!r}", True)
        elif is_sure:
            yield Summary(place, f"labelled {label!r}", False)


def _at_the_ends(rows: Candidates, plain: Ints) -> Iterator[Summary]:
    """The largest block at each end whose every row is a statistic of the rest."""
    for is_top in (False, True):
        for size in range(min(MOST_AT_AN_END, len(plain) - FEWEST_OTHERS), 0, -1):
            block, rest = (plain[:size], plain[size:]) if is_top else (plain[-size:], plain[:-size])
            is_apart = (rest if is_top else block)[0] in rows.gaps
            statistics = [_statistics(values, is_apart) for values in rows.values[:, rest]]
            names = [_statistic_named(rows.values[:, place], statistics) for place in block]
            if not all(names):
                continue
            for place, name in zip(block.tolist(), names, strict=True):
                digits = _digits(rows.values[:, place])
                is_certain = (
                    is_apart or (name == "sum" and digits >= 5) or (size > 1 and digits >= 5)
                )
                if is_certain or name == "sum" or digits >= 6:
                    yield Summary(place, f"the {name} of the other rows", is_certain)
            plain = rest
            break


def _statistics(values: Floats, extremes: bool) -> dict[str, float]:
    found = {"sum": values.sum(), "mean": values.mean(), "standard deviation": values.std(ddof=1)}
    if extremes:  # which an ordinary row may well repeat
        found |= {"median": np.median(values), "minimum": values.min(), "maximum": values.max()}
        found |= {"variance": values.var(ddof=1), "spread": values.std(), "count": len(values)}
    return found


def _statistic_named(row: Floats, statistics: list[dict[str, float]]) -> str:
    """That of y, if x is one too. Beside a sum it may be another, as a mean rate is."""
    of_x, of_y = (
        [n for n, s in of.items() if _is_close(v, s)] for v, of in zip(row, statistics, strict=True)
    )
    if shared := [name for name in of_y if name in of_x]:
        return shared[0]
    return "sum" if of_x and of_y and "sum" in of_x + of_y else ""


def _is_close(written: float, exact: float) -> bool:
    """Whether it is that number rounded, and not so coarsely that anything would be."""
    decimals = len(f"{written:.10f}".rstrip("0").partition(".")[2])
    return abs(written - exact) <= min(1.01 * 10.0**-decimals, 0.01 * abs(exact)) + 1e-12 * abs(
        exact
    )


def _digits(row: Floats) -> int:
    """How many significant digits agree, which says how unlikely chance is."""
    return sum(
        len(f"{abs(value):.9e}".partition("e")[0].replace(".", "").rstrip("0")) for value in row
    )
