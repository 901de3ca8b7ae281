"""Refuse whatever the page itself would never send, and set the browser's security policy."""

from typing import Any, Literal

import flask
from dash import Dash
from dash.fingerprint import check_fingerprint
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from core.files import MOST_BYTES

from ..page.request import Request, Strict

MOST_REQUEST_BYTES = MOST_BYTES * 4 // 3 + 500_000  # the largest file in base64, and the link
CLOSED = ("_reload-hash", "<path:path>")  # a development endpoint, and Dash's catch-all


class _Output(Strict):
    id: Literal["reply"]
    property: Literal["data"]


class _Input(Strict):
    id: Literal["request"]
    property: Literal["data"]
    value: Request


class _Call(Strict):
    """The one callback, as Dash's renderer posts it."""

    output: Literal["reply.data"]
    outputs: _Output
    inputs: tuple[_Input]
    changedPropIds: tuple[Literal["request.data"], ...] = ()  # noqa: N815
    parsedChangedPropsIds: tuple[Any, ...] = ()  # noqa: N815


def guard(app: Dash) -> None:
    server: flask.Flask = app.server
    prefix = app.config.routes_pathname_prefix
    server.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    policy = (
        f"default-src 'self'; script-src 'self' {' '.join(app.csp_hashes())}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'none'"
    )

    @server.before_request
    def check_request() -> None:
        request = flask.request
        route = request.url_rule.rule.removeprefix(prefix) if request.url_rule else None
        if route in CLOSED:
            flask.abort(404)
        if bundle := (request.view_args or {}).get("fingerprinted_path"):
            known = app.registered_paths.get((request.view_args or {})["package_name"], ())
            if (name := check_fingerprint(bundle)[0]) not in known or not name.endswith(".js"):
                flask.abort(404)
        if request.method == "POST" and route is not None:
            flask.g.request = _validated(request)

    @server.after_request
    def add_policy(response: flask.Response) -> flask.Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    @server.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[str, int, dict[str, str]]:
        return (
            f"{error.name}: {error.description}\n",
            error.code or 500,
            {"Content-Type": "text/plain; charset=utf-8"},
        )


def _validated(request: flask.Request) -> Request:
    # A compressed body could unpack to far more than the cap.
    if request.content_encoding or not request.is_json:
        flask.abort(415, "send plain JSON")
    try:
        return _Call.model_validate_json(request.get_data()).inputs[0].value
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        flask.abort(400, f"{'.'.join(map(str, problem['loc']))[:200]}: {problem['msg']}")
