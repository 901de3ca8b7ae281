"""The share panel: a QR code, embed code and the downloads."""

import os
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from ..address import ROOM_VARIABLE, is_loopback
from ..drawing.markup import Content, join, tag
from ..views import VIEWS
from ..views.context import Context
from ..views.scene import Scene
from .downloads import offered

EMBEDDED_CONTROLS = ("n", "sigma2", "max_degree", "seed")
NO_FILE = "The link names your columns, but does not hold your file. Send that separately."


def share_panel(context: Context, scene: Scene, address: str) -> Markup:
    state, note = context.state, ""
    if is_loopback(address):
        if room := os.environ.get(ROOM_VARIABLE):
            address = room + urlsplit(address).path
        else:
            note = (
                "This address works only on this computer. For phones in the room, start the lab "
                "with --host 0.0.0.0."
            )

    def link(**changes: object) -> str:
        query = state._replace(options=state.options.replace(present=False, **changes)).link
        return f"{address}?{query}" if query else address

    has_own_data = VIEWS[state.options.view].uses_upload and not state.options.example
    controls = (*EMBEDDED_CONTROLS, *VIEWS[state.options.view].toolbar)
    frame = tag(
        "iframe",
        src=link(embed=True, controls=controls),
        title="Bias–Variance Lab",
        width="100%",
        height=760,
    )
    downloads = [
        tag("button", label, type="button", data_wants=name)
        for name, label in offered(context, scene).items()
    ]
    return join(
        tag("div", _qr_code(link()), tag("p", note, class_="hint"), class_="qr"),
        tag(
            "div",
            tag("label", "Link", tag("textarea", link(), readonly=True, rows=2, id="share-link")),
            tag("p", NO_FILE, class_="hint") if has_own_data else "",
            tag(
                "label",
                "Embed in a course page",
                tag("textarea", str(frame), readonly=True, rows=3),
            ),
            tag("div", downloads, class_="downloads"),
            tag("p", "Each graph has PNG and SVG buttons beside its title.", class_="hint"),
        ),
    )


def _qr_code(link: str) -> Content:
    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        return tag("p", "This link is too long for a QR code. Undo the edits, or unpin the curves.")
    picture = Markup(code.svg_inline(omitsize=True, light="white", border=3))
    return tag("div", picture, role="img", aria_label="QR code of the link")
