"""The Dash app: one callback on the server, and one in the browser that paints its reply."""

import mimetypes
import os
from importlib.resources import files

import flask
import plotly
from dash import ClientsideFunction, Dash, Input, Output

from .. import environment
from ..classroom.door import Door
from ..package import ASSETS, WHEEL, wheel
from ..page.layout import TITLE, layout
from ..page.reply import Reply, reply
from ..page.request import Request
from .class_routes import serve_classes
from .compression import compress_replies, warm_bundles
from .guards import guard, is_local, validated
from .lanes import Lanes
from .memory import share_one_heap

HOOKS = "{request_pre: lab.page.requestLeaves, callback_resolved: lab.gate.resolved}"
# Windows takes these from its registry, which may be wrong, and the browser would then refuse them.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
YEAR = 365 * 24 * 3600


def create_app() -> Dash:
    share_one_heap()
    for ending, kind in TYPES.items():
        mimetypes.add_type(kind, ending)
    app = Dash(
        __name__,
        title=TITLE,
        update_title="",
        assets_folder=str(ASSETS),
        index_string=(ASSETS / "index.html").read_text(encoding="utf-8"),
        assets_ignore="loading.js",  # index.html has it first
        health_endpoint="health",
        shared_storage=None,
        enable_mcp=False,
    )
    app.renderer = f"new DashRenderer({HOOKS})"
    classes = os.environ.get(environment.CLASSES, "")
    app.layout = layout(has_classes=classes != environment.OFF)
    lanes, door = Lanes(), Door(classes)

    @app.callback(Output("reply", "data"), Input("request", "data"), prevent_initial_call=True)
    def answer(sent: object) -> Reply:
        request = validated(Request, sent).model_copy(update={"is_local": is_local()})
        with lanes.enter(request) as budget:
            drawn = reply(request, budget) if budget else Reply(id=request.id, wait=True)
        return door.pass_on(request, drawn)

    app.clientside_callback(ClientsideFunction("lab", "receive"), Input("reply", "data"))

    _serve_plotly(app)
    app.server.add_url_rule(
        app.config.routes_pathname_prefix + WHEEL,
        "wheel",
        lambda: flask.Response(wheel(), mimetype="application/zip"),
    )
    serve_classes(app, door)
    guard(app)
    compress_replies(app.server)
    warm_bundles(app)
    for link in ("", "view=estimators&B=50"):  # so that no visitor waits for an import
        reply(Request(link=link))
    return app


def _serve_plotly(app: Dash) -> None:
    """The plotly package's copy. It is most of a first visit, so plots.js loads it last."""
    name = f"bundles/plotly-{plotly.__version__}.min.js"
    bundle = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()

    server: flask.Flask = app.server

    @server.get(app.config.routes_pathname_prefix + name)
    def plotly_bundle() -> flask.Response:
        headers = {"Cache-Control": f"public, max-age={YEAR}, immutable"}
        return flask.Response(bundle, mimetype="text/javascript", headers=headers)

    app.config.meta_tags.append({"name": "plotly", "content": name})
