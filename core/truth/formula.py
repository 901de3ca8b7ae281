"""Parse a typed formula into a tree that can only do arithmetic on x."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Floats
from ..refusals import SettingError

if TYPE_CHECKING:
    from lark import Lark, ParseTree

FUNCTIONS: dict[str, np.ufunc] = {
    "sin": np.sin, "cos": np.cos, "tan": np.tan,
    "asin": np.arcsin, "acos": np.arccos, "atan": np.arctan,
    "arcsin": np.arcsin, "arccos": np.arccos, "arctan": np.arctan,
    "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh,
    "exp": np.exp, "log": np.log, "ln": np.log, "log2": np.log2, "log10": np.log10,
    "sqrt": np.sqrt, "cbrt": np.cbrt, "abs": np.abs, "sign": np.sign,
    "floor": np.floor, "ceil": np.ceil, "min": np.minimum, "max": np.maximum,
}  # fmt: skip
COMPARISONS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add, "subtract": np.subtract, "multiply": np.multiply, "divide": np.divide,
    "power": np.power, "negate": np.negative, **FUNCTIONS, **COMPARISONS,
}  # fmt: skip
CONSTANTS = {"pi": np.pi, "e": np.e}

_NAMES = "|".join(sorted([*FUNCTIONS, *CONSTANTS, "x"], key=len, reverse=True))
_GRAMMAR = rf"""
    ?start: sum | sum (COMPARE sum)+ -> compare
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: signed | product "*" signed -> multiply | product "/" signed -> divide
        | product factor -> multiply
    ?signed: factor | figure | "-" signed -> negate | "+" signed
    ?factor: atom | atom "^" signed -> power
    ?figure: number | number "^" signed -> power
    ?atom: SYMBOL -> symbol | FUNCTION "(" start ("," start)* ")" -> call | "(" start ")"
    number: /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/
    FUNCTION.2: /{"|".join(sorted(FUNCTIONS, key=len, reverse=True))}/
    SYMBOL: /x|pi|e/
    COMPARE: /[<>]=?/
    %ignore /\s+/
"""
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "π": "pi", "√": "sqrt"}
    | {"≤": "<=", "≥": ">=", "[": "(", "]": ")", "{": "(", "}": ")"}
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


class FormulaError(SettingError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The formula {cause}.", "formula", "x_min", "x_max")


@dataclass(frozen=True)
class Node:
    """An operation on its arguments, or a leaf: "x", a constant's name or "number"."""

    kind: str
    arguments: tuple["Node", ...] = ()
    value: float = 0.0

    def __call__(self, x: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.broadcast_to(self._evaluate(x), np.shape(x))

    def _evaluate(self, x: Floats) -> Floats:
        if not self.arguments:
            return x if self.kind == "x" else np.asarray(self.value)
        values = [argument._evaluate(x) for argument in self.arguments]
        result = np.asarray(OPERATIONS[self.kind](*values), dtype=float)
        if self.kind in COMPARISONS:  # would otherwise turn "undefined" into "false"
            return np.where(np.isnan(values[0] + values[1]), np.nan, result)
        return result

    def walk(self) -> Iterator["Node"]:
        """Every part of the formula, innermost first."""
        for argument in self.arguments:
            yield from argument.walk()
        yield self

    @property
    def constant(self) -> float | None:
        """The value, if it does not depend on x."""
        if any(part.kind == "x" for part in self.walk()):
            return None
        return float(self(np.zeros(())))


def parse(text: str) -> Node:
    from lark import UnexpectedInput  # slow to import, and most runs have no formula

    plain = _plain(text)
    for word in re.findall(r"[^\W\d]+", plain):
        if re.sub(_NAMES, "", word):
            known = ", ".join(["x", *CONSTANTS, *FUNCTIONS])
            raise FormulaError(f"has an unknown name, {word!r}. It may use {known}")
    if bare := re.search(rf"({'|'.join(FUNCTIONS)})(?![a-z]|\d*\s*\()", plain):
        raise FormulaError(f"needs brackets after {bare[1]}, as in {bare[1]}(x)")
    if plain.count("(") != plain.count(")"):
        raise FormulaError("has a bracket without its partner")
    try:
        return _build(_parser().parse(plain))
    except UnexpectedInput as error:
        found = str(getattr(error, "token", getattr(error, "char", "")))
        raise FormulaError(f"has an unexpected {found!r}" if found else "ends too soon") from None


def _plain(text: str) -> str:
    """Rewrite mathematics as people write it into the grammar's few symbols."""
    text = re.sub(r"√\s*(x|[\d.]+)", r"√(\1)", text.lower())
    text = text.translate(_TYPOGRAPHY).replace("**", "^")
    text = re.sub(r"^\s*(y|f\s*\(x\))\s*=", "", text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda up: f"^({up[0].translate(_SUPERSCRIPTS)})", text)
    return re.sub(r"\|([^|]+)\|", r" abs(\1)", text)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def _build(tree: "ParseTree") -> Node:
    words = [str(child) for child in tree.children if isinstance(child, str)]
    parts = tuple(_build(child) for child in tree.children if not isinstance(child, str))
    match tree.data:
        case "number":
            return Node("number", value=float(words[0]))
        case "symbol":
            return Node(words[0], value=CONSTANTS.get(words[0], 0.0))
        case "call":
            if len(parts) != (wanted := FUNCTIONS[words[0]].nin):
                raise FormulaError(f"gives {words[0]} {len(parts)} values, but it takes {wanted}")
            return Node(words[0], parts)
        case "compare":
            if len(words) > 2:
                raise FormulaError("chains more than two comparisons")
            tests = tuple(Node(word, parts[i : i + 2]) for i, word in enumerate(words))
            if len(tests) == 2 and any(part.kind in COMPARISONS for part in parts[1].walk()):
                # The middle stands twice in the tree, so nesting would double it each time.
                raise FormulaError("has a comparison in the middle of a chain of comparisons")
            return tests[0] if len(tests) == 1 else Node("multiply", tests)
        case operation:
            return Node(str(operation), parts)
