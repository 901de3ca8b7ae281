"""The share panel: a QR code, embed code and the downloads."""

import os
from urllib.parse import urlsplit

import htpy as h
import segno
from markupsafe import Markup

from .. import environment
from ..address import is_loopback
from ..drawing.markup import Content, join
from ..state.links import placed
from ..state.picture import is_on
from ..views import VIEWS
from ..views.context import Context
from ..views.scene import Scene
from .downloads import offered

EMBEDDED_CONTROLS = ("n", "sigma2", "max_degree", "seed")
OWN = {"present": False, "theme": "auto", "home": None}  # of the sender's screen alone
NO_FILE = "The link names your columns, but does not hold your file. Send that separately."


def share_panel(context: Context, scene: Scene, address: str) -> Markup:
    state, note = context.state, ""
    if is_loopback(address):
        if room := os.environ.get(environment.ROOM):
            address = room + urlsplit(address).path
        else:
            note = (
                "This address works only on this computer. For phones in the room, start the lab "
                "with --host 0.0.0.0."
            )

    def link(**changes: object) -> str:
        query = state._replace(options=state.options.replace(**OWN, **changes)).link
        return address + placed(query)

    has_own_data = VIEWS[state.options.view].uses_upload and not state.options.example
    view = VIEWS[state.options.view]
    waiting = {
        name for each in view.layers if not is_on(each, state.options) for name in each.controls
    }
    controls = (
        *EMBEDDED_CONTROLS,
        *(name for name in view.toolbar if name not in {*waiting, "log"}),
    )
    frame = h.iframe(
        src=link(embed=True, controls=controls), title="Bias–Variance Lab", width="100%", height=760
    )
    downloads = [
        h.button(type="button", data_wants=name)[label]
        for name, label in offered(context, scene).items()
    ]
    return join(
        h.div(class_="qr")[_qr_code(link()), h.p(class_="hint")[note]],
        h.div[
            h.label["Link", h.textarea(readonly=True, rows=2, id="share-link")[link()]],
            h.p(class_="hint")[NO_FILE] if has_own_data else "",
            h.label["Embed in a course page", h.textarea(readonly=True, rows=3)[str(frame)]],
            h.div(class_="downloads")[downloads],
            h.p(class_="hint")["Each graph’s menu has PNG and SVG."],
        ],
    )


def _qr_code(link: str) -> Content:
    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        return h.p["This link is too long for a QR code. Undo the edits, or unpin the curves."]
    picture = Markup(code.svg_inline(omitsize=True, light="white", border=3))
    return h.div(role="img", aria_label="QR code of the link")[picture]
