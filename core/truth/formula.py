"""Parse a typed formula into a tree that can only do arithmetic on x."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from ..memo import memo
from .notation import spelled_out
from .vocabulary import COMPARISONS, CONSTANTS, FUNCTIONS, OPERATIONS, FormulaError

if TYPE_CHECKING:
    from lark import Lark, ParseTree

_GRAMMAR = rf"""
    ?start: either | either "if" either "else" start -> conditional
    ?either: both | either "or" both -> or
    ?both: test | both "and" test -> and
    ?test: sum | sum (COMPARE sum)+ -> compare
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: signed | product "*" signed -> multiply | product "/" signed -> divide
        | product factor -> multiply
    ?signed: factor | figure | "-" signed -> negate | "+" signed
    ?factor: atom | atom "^" signed -> power
    ?figure: number | number "^" signed -> power
    ?atom: SYMBOL -> symbol | FUNCTION "(" start ("," start)* ")" -> call | "(" start ")"
    number: /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/
    FUNCTION.2: /{"|".join(sorted(FUNCTIONS, key=len, reverse=True))}/
    SYMBOL: /x|pi|e(?!lse)/
    COMPARE: /[<>]=?|[=!]=/
    %ignore /\s+/
"""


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
        if self.kind in (*COMPARISONS, "and", "or"):  # which would turn "undefined" into "false"
            return np.where(np.isnan(values[0]) | np.isnan(values[1]), np.nan, result)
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

    try:
        return _build(_parser().parse(spelled_out(text)))
    except UnexpectedInput as error:
        found = str(getattr(error, "token", getattr(error, "char", "")))
        raise FormulaError(f"has an unexpected {found!r}" if found else "ends too soon") from None


@memo()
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
            if len(parts) != (wanted := FUNCTIONS[words[0]].values):
                raise FormulaError(f"gives {words[0]} {len(parts)} values, but it takes {wanted}")
            return Node("power" if words[0] == "pow" else words[0], parts)
        case "conditional":
            return Node("where", (parts[1], parts[0], parts[2]))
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
