"""The app as uvicorn's workers load it."""

from typing import Any

from a2wsgi import WSGIMiddleware

from .dash_app import create_app
from .lanes import THREADS


def application() -> Any:
    server = create_app().server

    def wsgi(environ: dict[str, Any], start_response: Any) -> Any:
        environ["wsgi.input_terminated"] = True  # so that a chunked body is read, and capped
        return server(environ, start_response)

    return WSGIMiddleware(wsgi, workers=THREADS)  # type: ignore[arg-type]
