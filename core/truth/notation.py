"""Put in the brackets that people leave out, as in sin 2πx, sin²x, e^-2x and |x|.

Where a formula reads two ways, it asks for them instead.
"""

import re
from typing import NamedTuple

from .spelling import plain_spelling
from .vocabulary import CONSTANTS, FUNCTIONS, FormulaError

_SYMBOLS = ("x", *CONSTANTS)
_WORDS = sorted([*FUNCTIONS, *_SYMBOLS, "frac", "if", "else", "and", "or"], key=len, reverse=True)
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_TOKEN = re.compile(rf"(\s*)({'|'.join(_WORDS)}|{_NUMBER}|[<>=!]=|\S)")


class Item(NamedTuple):
    """A token, or something in brackets."""

    text: str
    is_spaced: bool = False  # from the one before

    @property
    def is_number(self) -> bool:
        return bool(re.fullmatch(_NUMBER, self.text))

    @property
    def is_group(self) -> bool:
        return self.text.endswith(")")

    @property
    def is_operand(self) -> bool:
        return self.is_number or self.is_group or self.text in _SYMBOLS


def spelled_out(text: str) -> str:
    """The formula in the grammar's few symbols, with every bracket that it needs."""
    plain = plain_spelling(text)
    for word in re.findall(r"[^\W\d]+", re.sub(_NUMBER, "0", plain)):
        if re.sub("|".join(_WORDS), "", word):
            known = ", ".join([*_SYMBOLS, *FUNCTIONS])
            raise FormulaError(f"has an unknown name, {word!r}. It may use {known}")

    levels: list[tuple[Item, list[Item]]] = [(Item(""), [])]  # each open bracket, and what it holds
    bars_left = plain.count("|")
    for space, token in _TOKEN.findall(plain):
        opener, items = levels[-1]
        bars_left -= token == "|"
        # Bars can nest, so one closes only what could be negative, or when it must.
        must_close = bars_left <= sum(each.text == "|" for each, _ in levels)
        may_close = opener.text == "|" and bool(items) and items[-1].is_operand
        if (token, opener.text) == (")", "(") or (
            token == "|" and may_close and (must_close or _has_x(items) or items[0].text == "-")
        ):
            levels.pop()
            name = "abs" * (token == "|")
            levels[-1][1].append(Item(f"{name}({_bracketed(items)})", opener.is_spaced))
        elif token in ("(", "|", ")"):
            levels.append((Item(token, bool(space)), []))
        else:
            items.append(Item(token, bool(space)))
    if len(levels) > 1:
        raise FormulaError(
            f"has a {'bar' if levels[-1][0].text == '|' else 'bracket'} without its partner"
        )
    return _bracketed(levels[0][1])


def _bracketed(items: list[Item]) -> str:
    """From the right, so that what follows an item has its brackets already."""
    items = list(items)
    for at in reversed(range(len(items))):
        item = items[at]
        if item.text == "frac":
            parts = [each.text for each in items[at + 1 : at + 3] if each.is_operand]
            if len(parts) < 2:
                raise FormulaError("needs two parts in braces after frac")
            items[at : at + 3] = [item._replace(text=f"({parts[0]}/{parts[1]})")]
        elif item.text in FUNCTIONS:
            end, call = _call(items, at)
            items[at:end] = [item._replace(text=call)]
        elif _text(items, at + 1) == "^" and (item.text == "e" or item.is_number):
            _bracket_exponent(items, at)
    return _joined(items)


def _call(items: list[Item], at: int) -> tuple[int, str]:
    """Where the function's argument ends, and the call with its brackets and any power."""
    name, start, power = items[at].text, at + 1, ""
    if _text(items, start) == "^":
        start += 2 + (_text(items, start + 1) == "-")
        power = _joined(items[at + 2 : start])
        if re.sub(r"[() ]", "", power) == "-1" and f"a{name}" in FUNCTIONS:
            name, power = f"a{name}", ""
    end = start + 1
    if not (argument := _joined(items[start:end])).startswith("("):
        end = _run_end(items, start)
        is_glued = name[-1].isdigit() and end > start and not items[start].is_spaced
        is_cut = _is_divided(items, end) or (
            _text(items, end) == "*" and not _has_x(items[start:end])
        )
        if end == start or (is_glued and not items[start].is_group) or is_cut:
            raise FormulaError(f"needs brackets after {name}, as in {name}(x/2) or {name}(x)/2")
        argument = f"({_joined(items[start:end])})"
    return end, f"({name}{argument}^({power}))" if power else f"{name}{argument}"


def _bracket_exponent(items: list[Item], at: int) -> None:
    """A constant to a constant power is seldom meant: in e^-2x, the x belongs to the exponent."""
    start, base = at + 2, items[at].text
    is_negative = _text(items, start) == "-"
    if _text(items, start).endswith(")"):
        return
    usual, end = _power_end(items, start + is_negative), _run_end(items, start)
    run = items[usual:end]
    reaches_x = not _has_x(items[start:usual]) and _has_x(run)
    is_spaced = any(item.is_spaced for item in run)
    if reaches_x and base == "e" and not is_spaced and not _is_divided(items, end):
        items[start:end] = [Item(f"({_joined(items[start:end])})")]
    elif base == "e" and not _has_x(items[start:end]) and _is_rate(items, start, end):
        rate = "".join(item.text for item in items[start:end])
        raise FormulaError(f"reads two ways. Write e^({rate}*…) or (e^{rate})*…")
    elif (reaches_x and (is_negative or not is_spaced)) or (
        is_negative and _has_x(items[start:usual]) and _is_divided(items, usual)
    ):
        head = "".join(item.text for item in items[start:usual])
        rest = "".join(item.text for item in items[usual : end + 2 * _is_divided(items, end)])
        raise FormulaError(f"reads two ways. Write {base}^({head}{rest}) or ({base}^{head}){rest}")


def _is_rate(items: list[Item], start: int, end: int) -> bool:
    """Whether a negative or fractional exponent has x multiplied right onto it, as in e^-2*x."""
    after = end + (_text(items, end) == "*")
    is_rate = _text(items, start) == "-" or "." in _text(items, start)
    is_next = after < len(items) and items[after].is_operand
    return (
        is_rate and is_next and (_has_x(items[after : after + 1]) or _text(items, after + 1) == "*")
    )


def _run_end(items: list[Item], start: int) -> int:
    """Past the factors that stand side by side, as in -2πx² or 2(x - 1), but not x(x - 1)."""
    first = end = start + (_text(items, start) == "-")
    while end < len(items) and items[end].is_operand:
        is_call = items[end].is_group and not items[end].text.startswith(("(", "abs("))
        if end > first and (is_call or (items[end].is_group and _has_x(items[first:end]))):
            break
        end = _power_end(items, end)
    return end if end > first else start


def _power_end(items: list[Item], at: int) -> int:
    """Past one factor and its exponents."""
    while _text(items, at + 1) == "^":
        at += 2 + (_text(items, at + 2) == "-")
    return min(at + 1, len(items))


def _is_divided(items: list[Item], at: int) -> bool:
    """Whether a division by a constant follows so closely that it might be meant to go inside."""
    if _text(items, at) != "/" or at + 1 == len(items) or _has_x(items[at + 1 : at + 2]):
        return False
    return not items[at].is_spaced and not items[at + 1].is_group


def _has_x(items: list[Item]) -> bool:
    return any(re.search(r"(?<![a-z])x", item.text) for item in items)


def _text(items: list[Item], at: int) -> str:
    return items[at].text if at < len(items) else ""


def _joined(items: list[Item]) -> str:
    return " ".join(item.text for item in items)
