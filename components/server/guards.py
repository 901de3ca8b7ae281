"""Refuse whatever the page itself would never send, and set the browser's security policy."""

from typing import Literal, TypeVar
from urllib.parse import urlsplit

import flask
from dash import Dash
from dash.fingerprint import check_fingerprint
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException

from core.files import MOST_BYTES

from ..address import room_addresses

MOST_REQUEST_BYTES = MOST_BYTES * 4 // 3 + 500_000  # the largest file in base64, and the link
CLOSED = ("_reload-hash", "<path:path>")  # a development endpoint, and Dash's catch-all


M = TypeVar("M", bound=BaseModel)


class _Input(BaseModel):
    id: Literal["request"]
    property: Literal["data"]


class _Call(BaseModel):
    """It names the one callback. Whatever else Dash's renderer posts is Dash's own affair."""

    output: Literal["reply.data"]
    inputs: tuple[_Input]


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
        # A compressed body could unpack to far more than the cap.
        if request.method == "POST" and route and (request.content_encoding or not request.is_json):
            flask.abort(415, "send plain JSON")
        if route == "_dash-update-component" and request.method == "POST":
            validated(_Call, request.get_json())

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


def is_local() -> bool:
    """Whether the request comes from the machine that serves the room."""
    sender, room = flask.request.remote_addr, room_addresses()
    return sender in ("127.0.0.1", "::1", *(urlsplit(origin).hostname for origin in room))


def validated(model: type[M], sent: object) -> M:
    try:
        return model.model_validate(sent)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        flask.abort(400, f"{'.'.join(map(str, problem['loc']))[:200]}: {problem['msg']}")
