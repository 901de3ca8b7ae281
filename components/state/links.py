"""Values to a link's query and back. Saved links depend on this format and on the defaults."""

import base64
import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, quote, urlencode

from core.refusals import SettingError

TELLTALES = ("sigma2", "coefficients", "formula", "ghost")
VEILED = "truth"  # holds the telltales while the truth is hidden, since the address is on screen
ESCAPED = re.compile("%(2[89abcf]|5e)", re.IGNORECASE)  # ( ) * + , / ^, which browsers leave alone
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


def read(query: str) -> dict[str, str]:
    # A plus is arithmetic where it was typed, and a space where a program escaped the field.
    fields = (f if ESCAPED.search(f) else f.replace("+", "%2B") for f in query.split("&"))
    pairs = parse_qsl("&".join(fields).removeprefix("?"), keep_blank_values=True)
    return {name: text for name, text in pairs if not name.startswith(TRACKERS)}


def unveil(text: str) -> dict[str, str]:
    try:
        return read(base64.urlsafe_b64decode(text + "==").decode())
    except ValueError:
        raise SettingError(f"The link's hidden part ({VEILED}) is damaged.", VEILED) from None
