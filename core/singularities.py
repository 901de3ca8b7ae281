"""Find where a formula has a pole, a jump or a kink, from the zeros of its inner parts."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats
from .formula import COMPARISONS, FormulaError, Node
from .span import Span

Function = Callable[[Floats], Floats]

GRID = np.linspace(-1, 1, 4097)
MOST_BREAKS = 200


def breaks_of(formula: Node, span: Span) -> Floats:
    """Where on [-1, 1] the formula may jump or kink. Refuses one that is not finite there."""
    for part in formula.walk():
        if (value := part.constant) is not None and not np.isfinite(value):
            cause = "is not defined" if np.isnan(value) else "is too large or infinite"
            raise FormulaError(f"has a number that {cause}")
    require_finite(formula(span.to_x(GRID)), GRID, span)

    breaks = np.empty(0)
    for part in dict.fromkeys(formula.walk()):
        if (inner := _critical_part(part)) is None or inner.constant is not None:
            continue
        zeros = _zeros(inner, span)
        if len(zeros) and _has_poles(part):
            raise _not_finite(zeros[0], span)
        breaks = np.union1d(breaks, zeros)
        if len(breaks) > MOST_BREAKS:
            raise FormulaError(f"has more than {MOST_BREAKS} jumps or kinks on the range")
    return breaks


def require_finite(values: Floats, t: Floats, span: Span) -> None:
    if not (finite := np.isfinite(values)).all():
        raise _not_finite(t[~finite][0], span)


def smoothness(f: Function, breaks: Floats, scale: float) -> float:
    """The power h^α by which f departs from a polynomial within h of its worst break.

    That is 0 at a jump, 1 at a kink, and infinite for a smooth f.
    """
    offsets = np.linspace(-1, 1, 16)

    def departure(h: float) -> Floats:
        values = f(np.clip(breaks, h - 1, 1 - h) + h * offsets[:, None])
        return np.sqrt(np.polyfit(offsets, values, 4, full=True)[1])

    if not len(breaks):
        return np.inf
    wide, narrow = departure(1e-3), departure(2.5e-4)
    visible = (narrow > 1e-12 * scale) & (wide > 0)
    powers = np.log(wide[visible] / narrow[visible]) / np.log(4)
    return max(0.0, float(np.round(2 * powers[powers < 4.5].min(initial=np.inf)) / 2))


def _not_finite(t: float, span: Span) -> FormulaError:
    return FormulaError(
        f"is not finite at x = {span.to_x(round(t, 9)):.6g}, "
        f"which lies in the range {span.low:g} to {span.high:g}"
    )


def _critical_part(node: Node) -> Node | None:
    """An expression that is zero wherever this operation stops being smooth."""
    if node.kind in (*COMPARISONS, "min", "max"):
        return Node("subtract", node.arguments)
    match node.kind:
        case "divide":
            return node.arguments[1]
        case "abs" | "sign" | "sqrt" | "log" | "ln" | "log2" | "log10":
            return node.arguments[0]
        case "power":
            exponent = node.arguments[1].constant
            is_whole = exponent is not None and exponent >= 0 and exponent.is_integer()
            return None if is_whole else node.arguments[0]
        case "tan":
            return Node("cos", node.arguments)
        case "floor" | "ceil":
            return Node("sin", (Node("multiply", (Node("pi", value=np.pi), *node.arguments)),))
    return None


def _has_poles(node: Node) -> bool:
    if node.kind == "power":
        return (node.arguments[1].constant or 0) < 0
    return node.kind in ("divide", "tan", "log", "ln", "log2", "log10")


def _zeros(inner: Node, span: Span) -> Floats:
    """Zoom in on each dip of |inner|, which finds zeros that touch as well as those that cross."""

    def size(t: Floats) -> Floats:
        return np.nan_to_num(np.abs(inner(span.to_x(t))), nan=np.inf, posinf=np.inf)

    sizes = np.pad(size(GRID), 1, mode="reflect")
    here, left, right = sizes[1:-1], sizes[:-2], sizes[2:]
    rim = np.maximum(left, right)
    # Next to a zero, the dip is deep beside its own rim.
    dips = np.flatnonzero((here <= np.minimum(left, right)) & (here < 0.9 * rim))
    dips = dips[: MOST_BREAKS + 1]
    t, reach = GRID[dips], GRID[1] - GRID[0]
    while len(t) and reach > 1e-16:
        near = np.clip(t + reach * np.linspace(-1, 1, 33)[:, None], -1, 1)
        t, reach = near[size(near).argmin(axis=0), np.arange(len(t))], reach / 16
    # Far from the origin x moves in coarse steps, and may step over the zero.
    step = np.spacing(max(abs(span.low), abs(span.high))) / span.half_width
    depth = max(1e-5, 4 * step / (GRID[1] - GRID[0]))
    is_zero = size(t) <= depth * rim[dips]
    # A steep, positive function such as exp(-900x) also dips, but only at an end.
    at_end = (np.abs(t) == 1) & (size(t) > 1e-12 * rim[dips])
    zeros: Floats = t[is_zero & ~at_end]
    return zeros
