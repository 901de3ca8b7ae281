"""A stranger's Markdown and mathematics, as markup that runs nothing and loads nothing."""

import html
import re
from xml.etree.ElementTree import tostring

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from core.memo import memo

LONGEST_FORMULA = 500
MACRO = re.compile(r"\\(def|new|Declare)")  # a few of these can expand without end
RULES = ("emphasis", "backticks", "link", "list", "escape", "newline", "entity")
TAGS = """p br em strong code a ul ol li span div math mrow mi mn mo mtext mspace msub msup msubsup
    mfrac msqrt mroot mover munder munderover mtable mtr mtd mstyle mpadded mphantom"""
ATTRIBUTES = {
    "*": {"mathvariant", "stretchy", "accent", "form", "display", "displaystyle", "linethickness"},
    "a": {"href"},
    "ol": {"start"},
    "mspace": {"width"},
}
CLEANER = nh3.Cleaner(
    tags=set(TAGS.split()),
    attributes=ATTRIBUTES,
    url_schemes={"http", "https", "mailto"},
    set_tag_attribute_values={"a": {"target": "_blank"}},
)


def prose(text: str) -> Markup:
    """Paragraphs and lists."""
    return Markup(CLEANER.clean(_markdown().render(text)))


def phrase(text: str) -> Markup:
    """Text within a line."""
    return Markup(CLEANER.clean(_markdown().renderInline(text)))


@memo()
def _markdown() -> MarkdownIt:
    # As in pandoc, the signs in "from $5 to $10" begin no formula.
    signs = {"allow_space": False, "allow_digits": False, "allow_labels": False}
    parser = MarkdownIt("zero").enable(RULES)
    return parser.use(dollarmath_plugin, renderer=_mathematics, double_inline=True, **signs)


def _mathematics(latex: str, options: dict[str, bool]) -> str:
    as_typed = f"<code>{html.escape(latex)}</code>"
    if len(latex) > LONGEST_FORMULA or MACRO.search(latex):
        return as_typed
    try:
        tree = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter's errors share no class
        return as_typed
    # Its own writer would undo all escaping, where only its numbered characters need that.
    return tostring(tree, encoding="unicode").replace("&amp;#x", "&#x")
