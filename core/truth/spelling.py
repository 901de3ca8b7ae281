"""Rewrite other spellings of the same symbols: print, LaTeX, numpy, R and MATLAB."""

import re

SYNONYMS = {
    "arcsin": "asin", "arccos": "acos", "arctan": "atan", "sgn": "sign", "power": "pow",
    "minimum": "min", "maximum": "max", "fabs": "abs", "absolute": "abs", "ceiling": "ceil",
    "ifelse": "where",
}  # fmt: skip
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "π": "pi", "√": "sqrt"}
    | {"≤": "<=", "≥": ">=", "≠": "!=", "[": "(", "]": ")", "{": "(", "}": ")", "𝟙": " ", "𝑥": "x"}
    | {"⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")"}
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ˣ", "0123456789-x")
_LATEX = [
    (r"\$|^\s*\\[(\[]|\\[)\]]\s*$|\\(left|right|bigg?[lr]?|displaystyle)(?![a-z])", ""),
    (r"\\[,;:! ]|\\q?quad", " "),
    (r"\\math(bb|bf)\s*(\{[1i]\}|[1i])_?", " "),
    (r"\\(mathrm|operatorname|text|mathit)\s*\{([^{}]*)\}", r" \2 "),
    (r"\\[dt]?frac\s*(\d)\s*([\dx])", r"\\frac{\1}{\2}"),
    (r"\\[dt]?frac", " frac"),
    (r"\\sqrt\s*\[\s*3\s*\]", " cbrt"),
    (r"\\sqrt\s*\[([^\]]*)\]\s*\{((?:[^{}]|\{[^{}]*\})*)\}", r" pow(\2, 1/(\1))"),
    (r"\\sqrt\s*\[", " root["),  # which is refused by name
    (r"\\sqrt\s*([\dx])", r" sqrt(\1)"),
    (r"\\(cdot|times)", "*"),
    (r"\\div", "/"),
    (r"\\leq?(?![a-z])", "<="),
    (r"\\geq?(?![a-z])", ">="),
    (r"\\neq?(?![a-z])", "!="),
    (r"\\[lr]?vert", "|"),
    (r"\\l(floor|ceil)", r" \1("),
    (r"\\r(floor|ceil)", ")"),
    (r"\\(?=[a-z{}])", ""),
    (r"log_\{?(2|10)\}?", r"log\1 "),
]
_CODE = [
    (r"\b(np|numpy|math|torch|jnp)\.", ""),
    (r"\*\*|\.\^", "^"),
    (r"(?<!\d)\.([*/])", r"\1"),
    (r"&&?", " and "),
    (r"(?<![a-z])i\s*(?=[({\[])", " "),  # an indicator, or R's I()
    (r";\s*$", ""),
]
# A name for f, and perhaps for its variable: y =, g(t) =, lambda x: or f <- function(x).
_HEAD = re.compile(
    r"\s*(?:(?:[a-z]\w*\s*(?:=|<-)\s*)?(?:lambda\s+([a-z])\s*:|(?:function|@)\s*\(([a-z])\))"
    r"|(?:[^\W\d]_?\w?|fun\w*)(?<!ln)\s*\(([a-z])\)\s*:?=(?!=)|[fgy]\s*=(?!=))"
)


def plain_spelling(text: str) -> str:
    text = text.lower()
    for pattern, plain in _LATEX + _CODE:
        text = re.sub(pattern, plain, text)
    text = re.sub(r"√\s*(x|[\d.]+)", r"√(\1)", text).translate(_TYPOGRAPHY)
    if head := _HEAD.match(text):
        variable = next(filter(None, head.groups()), "x")
        text = re.sub(rf"(?:(?<![a-z])|(?<=pi)){variable}(?![a-z])", "x", text[head.end() :])
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ˣ]+", lambda up: f"^({up[0].translate(_SUPERSCRIPTS)})", text)
    return re.sub("|".join(SYNONYMS), lambda name: SYNONYMS[name[0]], text)
