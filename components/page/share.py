"""The share panel: a QR code, embed code, downloads and homework."""

from urllib.parse import urlsplit

import htpy as h
import segno
from markupsafe import Markup

from core import Settings
from core.files import MOST_BYTES, TOO_LARGE

from ..address import is_loopback, room_addresses
from ..drawing.markup import Content, file_chooser, join
from ..state.links import placed
from ..state.options import Options
from ..state.picture import is_on
from ..state.work import MOST_STUDENTS
from ..views import VIEWS
from ..views.context import Context
from ..views.scene import Scene
from .control_states import hidden_ids
from .controls import about_of
from .downloads import offered, tables_shown
from .homework import can_set_homework
from .request import CONTROLS

EMBEDDED_CONTROLS = ("n", "sigma2", "max_degree", "seed")
OWN = {"present": False, "theme": "auto", "home": None}  # of the sender's screen alone
NO_FILE = "The link names your columns, but does not hold your file. Send that separately."
UNREACHABLE = (
    "This address works only on this computer. For phones in the room, start the lab with "
    "--host 0.0.0.0."
)
TICKED = "TICKED"  # where the browser writes the ticked controls
LABELS = {
    "presets": "Presets of f",
    "truth": "Equation of f",
    "all_coefficients": "List of coefficients",
    "source": "Open a file",
    "reading": "How the file was read",
    "redraw": "New data",
    "restore": "Undo all edits",
    "layers": "Layers and menus",
}


def for_other_devices(address: str, is_local: bool) -> tuple[str, Content]:
    """The page's address as phones can reach it, with the choice of others or a warning."""
    room = [origin + urlsplit(address).path for origin in room_addresses()]
    if is_loopback(address) and not room:
        return address, h.p(class_="hint")[UNREACHABLE]
    address = room[0] if is_loopback(address) else address
    if not (is_local and room[1:] and address in room):
        return address, None
    choices = (
        h.option(value=each, selected=each == address)[urlsplit(each).netloc] for each in room
    )
    return address, h.label(class_="hint")[
        "If phones cannot reach it, try ", h.select(data_addresses=True)[choices]
    ]


def share_panel(context: Context, scene: Scene, address: str, is_local: bool) -> Markup:
    state, (address, note) = context.state, for_other_devices(address, is_local)

    def link(**changes: object) -> str:
        query = state._replace(options=state.options.replace(**OWN, **changes)).link
        return address + placed(query)

    has_own_data = VIEWS[state.options.view].uses_upload and not state.options.example
    downloads = [
        h.button(type="button", data_wants=name)[label]
        for name, label in offered(context, scene).items()
    ]
    return join(
        h.div(class_="qr")[qr_code(link()), note],
        h.div[
            h.label["Link", h.textarea(readonly=True, rows=2, id="share-link")[link()]],
            h.p(class_="hint")[NO_FILE] if has_own_data else "",
            h.div(class_="downloads")[downloads],
            h.p(class_="hint")["Each graph’s menu has PNG and SVG."],
            _tables(context, scene),
            _embedding(context, scene, link(embed=True, controls=(TICKED,))),
            can_set_homework(state) and _homework(),
        ],
    )


def _part(title: str, *content: Content) -> h.Element:
    return h.details(name="share-part")[h.summary[title], content]


def _tables(context: Context, scene: Scene) -> Content:
    rows = [
        h.div(class_="buttons")[
            h.span[label],
            [
                h.button(
                    type="button",
                    data_copies=form.lower(),
                    data_part=name,
                    aria_label=f"Copy as {form}: {label}",
                )[form]
                for form in ("LaTeX", "Markdown")
            ],
        ]
        for name, label in tables_shown(context, scene).items()
    ]
    return _part("Copy a table", rows) if rows else None


def _embedding(context: Context, scene: Scene, link: str) -> Content:
    view, hidden = VIEWS[context.options.view], hidden_ids(context, scene) - {"log"}
    waiting = {n for each in view.layers if not is_on(each, context.options) for n in each.controls}
    usual = {*EMBEDDED_CONTROLS, *view.toolbar} - {*waiting, "log"}
    names = [name for name in CONTROLS if name not in hidden]
    ticks = [
        h.label[h.input(type="checkbox", value=name, checked=name in usual), _label(name)]
        for name in names
    ]
    frame = str(h.iframe(src=link, title="Bias–Variance Lab", width="100%", height=760))
    before, _, after = frame.rpartition(f"controls={TICKED}")
    code = h.textarea(
        id="embed-code", readonly=True, rows=3, data_before=f"{before}controls=", data_after=after
    )[f"{before}controls={','.join(name for name in names if name in usual)}{after}"]
    return _part(
        "Embed in a course page",
        h.div(id="embed-controls", role="group", aria_label="Controls to show")[ticks],
        h.label["Code", code],
        h.button(type="button", id="copy-embed")["Copy the code"],
    )


def _label(control: str) -> str:
    if control in Settings.model_fields or control in Options.model_fields:
        return about_of(control).label
    return LABELS.get(control, control.replace("_", " ").capitalize())


def _homework() -> Content:
    return _part(
        "Set homework",
        h.p(class_="hint")[
            f"From a list of up to {MOST_STUDENTS:,} students, you get a sample of this experiment "
            "for each, and a key. The server keeps no names."
        ],
        file_chooser("Open a roster…", "roster", MOST_BYTES, TOO_LARGE),
    )


def qr_code(link: str) -> Content:
    try:
        code = segno.make_qr(link, error="l")
    except segno.DataOverflowError:
        return h.p["This link holds too much for a QR code. Send the link itself."]
    picture = Markup(code.svg_inline(omitsize=True, light="white", border=3))
    return h.div(role="img", aria_label="QR code of the link")[picture]
