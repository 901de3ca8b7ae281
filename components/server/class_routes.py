"""A class's messages take a route of their own: they are many and small, and draw no view."""

import flask
from dash import Dash
from werkzeug import Response

from ..classroom.door import Door
from ..classroom.messages import Message
from .guards import is_local, validated

MOST_BYTES = 300_000


def serve_classes(app: Dash, door: Door) -> None:
    server: flask.Flask = app.server

    @server.post(f"{app.config.routes_pathname_prefix}class")
    def class_message() -> Response:
        request = flask.request
        request.max_content_length = MOST_BYTES
        message = validated(Message, request.get_json())
        message = message.model_copy(update={"is_local": is_local()})
        return flask.jsonify(door.answer(message, request.remote_addr or ""))

    @server.get(f"{app.config.routes_pathname_prefix}join")
    def join() -> Response:
        return flask.redirect("./?join=")
