"""gunicorn's worker, so that `gunicorn app:server` runs the same stack as `python app.py`."""

from uvicorn_worker import UvicornWorker

from .asgi import Gathering


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS = {"lifespan": "off", "server_header": False}  # noqa: RUF012

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self.wsgi: object = Gathering(self.wsgi)
