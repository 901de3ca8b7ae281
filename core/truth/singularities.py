"""Find where a formula has a pole, a jump or a kink, from the zeros of its inner parts."""

import numpy as np

from ..arrays import Floats
from .formula import Node
from .holes import Function, Hole, bridged, hole_at
from .span import Span
from .vocabulary import COMPARISONS, FormulaError

GRID = np.linspace(-1, 1, 4097)
MOST_BREAKS = 200


def analysed(formula: Node, span: Span) -> tuple[Function, Floats]:
    """The formula as a function on [-1, 1], and where it may jump or kink.

    It is refused unless it is bounded there, and defined everywhere but at single points.
    """
    for part in formula.walk():
        if (value := part.constant) is not None and not np.isfinite(value):
            cause = "is not defined" if np.isnan(value) else "is too large or infinite"
            raise FormulaError(f"has a number that {cause}")

    def raw(t: Floats) -> Floats:
        return formula(span.to_x(t))

    values = raw(GRID)
    is_undefined = np.pad(~np.isfinite(values), 1)
    is_alone = is_undefined[1:-1] & ~is_undefined[:-2] & ~is_undefined[2:]
    require_finite(values[~is_alone], GRID[~is_alone], span)

    breaks, suspects = np.empty(0), GRID[is_alone]
    for part in dict.fromkeys(formula.walk()):
        if (inner := _critical_part(part)) is None or inner.constant is not None:
            continue
        zeros = _zeros(inner, span)
        breaks = np.union1d(breaks, zeros)
        suspects = np.union1d(suspects, zeros) if _has_poles(part) else suspects
        if max(len(breaks), len(suspects)) > MOST_BREAKS:
            raise FormulaError(f"has more than {MOST_BREAKS} jumps or kinks on the range")

    holes: list[Hole] = []
    for place in suspects:
        if (hole := hole_at(raw, float(place), values[~is_alone], span.resolution)) is None:
            raise _not_finite(place, span)
        holes.append(hole)
    return bridged(raw, holes), breaks


def require_finite(values: Floats, t: Floats, span: Span) -> None:
    if not (finite := np.isfinite(values)).all():
        raise _not_finite(t[~finite][0], span)


def smoothness(f: Function, breaks: Floats, scale: float) -> float:
    """The power h^α by which f departs from a polynomial within h of its worst break.

    It is rounded up to a half: 0 at a jump, 1 at a kink, and infinite for a smooth f.
    """
    offsets = np.linspace(-0.99, 0.99, 16)  # a jump at the very end of the range is none

    def departure(h: float) -> Floats:
        values = f(np.clip(breaks, h - 1, 1 - h) + h * offsets[:, None])
        return np.sqrt(np.polyfit(offsets, values, 4, full=True)[1])

    if not len(breaks):
        return np.inf
    wide, narrow = departure(1e-3), departure(2.5e-4)
    visible = (narrow > 1e-12 * scale) & (wide > 0)
    powers = np.log(wide[visible] / narrow[visible]) / np.log(4)
    return max(0.0, float(np.ceil(2 * powers[powers < 4.5].min(initial=np.inf) - 0.2) / 2))


def _not_finite(t: float, span: Span) -> FormulaError:
    x = round(float(span.to_x(t)), 7 - int(np.log10(span.half_width))) + 0
    return FormulaError(
        f"is not finite at x = {x:.6g}, which lies in the range {span.low:g} to {span.high:g}"
    )


def _critical_part(node: Node) -> Node | None:
    """An expression that is zero wherever this operation stops being smooth."""
    if node.kind in (*COMPARISONS, "min", "max"):
        return Node("subtract", node.arguments)
    match node.kind:
        case "divide":
            return node.arguments[1]
        case "asin" | "acos":
            return Node("subtract", (Node("number", value=1), Node("abs", node.arguments)))
        case "exp":  # smooth, but a bell around its zero can be narrow enough to miss
            return node.arguments[0]
        case "abs" | "sign" | "sqrt" | "cbrt" | "log" | "ln" | "log2" | "log10":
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
    # At a zero the dip is still deepening at the finest scale; a mere minimum has levelled out.
    aside = max(1e-10, 64 * span.resolution) * np.array([[-1], [1]])
    return t[size(t) <= 0.5 * size(np.clip(t + aside, -1, 1)).max(axis=0)]
