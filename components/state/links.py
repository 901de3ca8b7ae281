"""Values to a link's query and back. Saved links depend on this format and on the defaults."""

import base64
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, quote, unquote, unquote_plus, urlencode, urlsplit

import numpy as np

from core.arrays import Floats
from core.refusals import SettingError, shorten
from core.truth.formula import parse

TELLTALES = ("sigma2", "coefficients", "formula", "ghost", "home")
VEILED = "truth"  # holds the telltales while the truth is hidden, since the address is on screen
PROGRAMS_ESCAPE = re.compile("%2[89abcf]", re.IGNORECASE)  # ( ) * + , /, which browsers leave alone
ANY_ESCAPE = re.compile("%[0-9a-f]{2}", re.IGNORECASE)
LONGEST_QUERY = 2000
TRACKERS = ("utm_", "fbclid", "gclid", "msclkid", "mc_")  # added by mail and social sites


def as_text(value: object, separator: str = ",") -> str:
    """Every digit that a float needs, and no more."""
    if isinstance(value, tuple):
        return separator.join(as_text(item, ":") for item in value)
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def write(values: Mapping[str, object], veil: bool = False) -> str:
    texts = {name: as_text(value) for name, value in values.items()}
    if veil and (secret := {name: texts.pop(name) for name in TELLTALES if name in texts}):
        texts[VEILED] = base64.urlsafe_b64encode(write(secret).encode()).decode().rstrip("=")
    return urlencode(texts, safe=",:", quote_via=quote)


def placed(link: str) -> str:
    """What follows the page's address. Servers refuse a long query, and never see a fragment."""
    return link and f"{'#' if len(link) > LONGEST_QUERY else '?'}{link}"


def read(query: str) -> dict[str, str]:
    fields = (
        field if _has_spaces(field) else field.replace("+", "%2B") for field in query.split("&")
    )
    pairs = parse_qsl("&".join(fields).removeprefix("?"), keep_blank_values=True)
    return {name: text for name, text in pairs if not name.startswith(TRACKERS)}


def query_of(link: str) -> str:
    """The settings in a whole address, or in just its query or fragment."""
    link = link.strip()
    if "=" in re.split("[?#]", link)[0]:
        return link
    parts = urlsplit(link)
    if not (parts.query or parts.fragment or parts.netloc) and link.strip("?#/"):
        raise SettingError(f"A link must be an address of the lab; got {shorten(link)}.")
    return "&".join(filter(None, [parts.query, parts.fragment * ("=" in parts.fragment)]))


def read_all(query: str) -> dict[str, str]:
    """With its hidden part in the open."""
    values = read(query)
    return (unveil(values.pop(VEILED)) if VEILED in values else {}) | values


def doubt_about(query: str) -> str | None:
    """Says so if the formula's + could be a plus or a space, and that changes f."""
    fields = [field for field in query.removeprefix("?").split("&") if field.startswith("formula=")]
    if not fields or "%20" in (field := fields[-1]) or not ANY_ESCAPE.search(field):
        return None  # a program spells all spaces alike, and escapes more than a person does
    as_plus, as_space = map(_values_of, (unquote(field), unquote_plus(field)))
    if as_plus is None or as_space is None or np.allclose(as_plus, as_space, equal_nan=True):
        return None
    return (
        "A + in the link's formula could be a plus or a space. It was read as "
        f"{shorten(read(field)['formula'])}. In a link, write %2B for a plus and %20 for a space."
    )


def _has_spaces(field: str) -> bool:
    """Whether its + are a program's spaces, rather than pluses that someone typed."""
    if "+" not in field or "%20" in field:
        return False
    if field.removeprefix("?").startswith("formula="):
        as_plus, as_space = map(_values_of, (unquote(field), unquote_plus(field)))
        if (as_plus is None) != (as_space is None):
            return as_plus is None
    return bool(PROGRAMS_ESCAPE.search(field))


def _values_of(field: str) -> Floats | None:
    """A formula's values at a few x, or None if it is no formula."""
    with suppress(SettingError):
        return parse(field.partition("=")[2][:200])(np.array([0.37, 1.9, 7.3]))
    return None


def unveil(text: str) -> dict[str, str]:
    try:
        return read(base64.urlsafe_b64decode(text + "==").decode())
    except ValueError:
        raise SettingError(f"The link's hidden part ({VEILED}) is damaged.", VEILED) from None
