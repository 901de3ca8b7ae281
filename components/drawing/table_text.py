"""A table of the page as text for a paper or a handout. It holds the digits that are on screen."""

import re
import unicodedata
from xml.etree import ElementTree

from pylatexenc import latexencode

from .markup import Content, join


def _raised(powers: re.Match[str]) -> str:
    lowered = unicodedata.normalize("NFKC", powers[0]).replace("\N{MINUS SIGN}", "-")
    return rf"\ensuremath{{^{{{lowered}}}}}"


# These need no LaTeX package, and keep a power such as ⁻¹⁷ in one piece.
_OWN_RULES = [
    (re.compile("[⁻⁰¹²³⁴-⁹]+"), _raised),
    (re.compile("★"), r"\\ensuremath{\\star}"),
    (re.compile("√"), r"\\ensuremath{\\surd}"),
]
_to_latex = latexencode.UnicodeToLatexEncoder(
    conversion_rules=[
        latexencode.UnicodeToLatexConversionRule(latexencode.RULE_REGEX, _OWN_RULES),
        "defaults",
    ]
).unicode_to_latex


def _read(content: Content) -> tuple[str, list[list[str]]]:
    """Its caption and its rows."""
    table = ElementTree.fromstring(f"<table>{join(content)}</table>")

    def text(element: ElementTree.Element) -> str:
        return " ".join("".join(element.itertext()).split())

    caption = "".join(map(text, table.iter("caption")))
    return caption, [[text(cell) for cell in row] for row in table.iter("tr")]


def as_markdown(content: Content) -> str:
    caption, (head, *body) = _read(content)
    rule = [":--", *["--:"] * len(head[1:])]
    lines = [f"| {' | '.join(row)} |" for row in (head, rule, *body)]
    return "\n".join([*[caption, ""] * bool(caption), *lines, ""])


def _size(rows: list[list[str]]) -> list[str]:
    """So that the usual tables fit the width of an article."""
    width = sum(2 + max(map(len, column)) for column in zip(*rows, strict=True))
    size = r"\footnotesize" if width < 100 else r"\scriptsize"
    return [size + r"\setlength{\tabcolsep}{3pt}"] * (width > 70)


def as_latex(content: Content) -> str:
    caption, rows = _read(content)
    head, *body = [" & ".join(map(_to_latex, row)) + r" \\" for row in rows]
    lines = [
        r"\begin{table}",
        r"\centering",
        *[rf"\caption{{{_to_latex(caption)}}}"] * bool(caption),
        *_size(rows),
        rf"\begin{{tabular}}{{l{'r' * len(rows[0][1:])}}}",
        *(r"\hline", head, r"\hline", *body, r"\hline"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""])
