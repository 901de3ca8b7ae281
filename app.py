"""Bias–Variance Lab. Run `python app.py`, or give `app:server` to a WSGI server."""

import os
from typing import Any

# The matrices are small, so BLAS threads would only compete with the server's own.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    from components import cli

    cli.main()


def __getattr__(name: str) -> Any:
    """Build `server` when it is first asked for, so that commands start without loading Dash."""
    if name != "server":
        raise AttributeError(name)
    from components.server.dash_app import create_app

    return globals().setdefault(name, create_app().server)


if __name__ == "__main__":
    main()
