"""The one server stack: uvicorn's loop does all the waiting, and threads only compute."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from a2wsgi import WSGIMiddleware

from .dash_app import create_app
from .guards import MOST_REQUEST_BYTES
from .lanes import THREADS

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

GRACE, SLOWEST = 20, 10_000  # a body has so many seconds, and more at so many bytes a second
MOST_HELD = 200_000_000  # bytes of large bodies in one worker
SMALL = 200_000


class Gathering:
    """A WSGI app as ASGI. It is called only with a whole body, so a slow sender holds no thread."""

    def __init__(self, wsgi: Any) -> None:
        self._app: Any = WSGIMiddleware(wsgi, workers=THREADS)
        self._held = 0

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        body = bytearray()

        async def whole() -> Event:
            return {"type": "http.request", "body": body}

        try:
            if refusal := await self._gather(receive, body):
                return await _refuse(refusal, send)
            framing = (b"content-length", b"transfer-encoding")
            headers = [header for header in scope["headers"] if header[0] not in framing]
            headers.append((b"content-length", b"%d" % len(body)))
            return await self._app(scope | {"headers": headers}, whole, send)
        finally:
            self._held -= len(body)

    async def _gather(self, receive: Receive, body: bytearray) -> HTTPStatus | None:
        start = asyncio.get_running_loop().time()
        while True:
            try:
                async with asyncio.timeout_at(start + GRACE + len(body) / SLOWEST):
                    event = await receive()
            except TimeoutError:
                return HTTPStatus.REQUEST_TIMEOUT
            body += (part := event.get("body", b""))
            self._held += len(part)
            if event["type"] == "http.disconnect":
                return HTTPStatus.BAD_REQUEST
            if len(body) > MOST_REQUEST_BYTES:
                return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            if self._held > MOST_HELD and len(body) > SMALL:
                return HTTPStatus.SERVICE_UNAVAILABLE
            if not event.get("more_body"):
                return None


async def _refuse(status: HTTPStatus, send: Send) -> None:
    headers = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": status.phrase.encode()})


def application() -> Gathering:
    return Gathering(create_app().server)
