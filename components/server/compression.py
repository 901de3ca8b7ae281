"""Compress every reply, and the large script bundles only once."""

import re

import flask
from dash import Dash
from dash.fingerprint import check_fingerprint
from flask_compress import Compress

BUNDLE = re.compile(r"/(?:_dash-component-suites|bundles)/.*")


class _Bundles(dict[str, bytes]):
    """It is bounded, because only the files that Dash has registered are ever served."""

    def set(self, key: str, value: bytes) -> None:
        if BUNDLE.search(key):
            self[key] = value


def _bundle_name(request: flask.Request) -> str:
    is_bundle = (request.endpoint or "").endswith(("<path:fingerprinted_path>", "plotly_bundle"))
    return str(check_fingerprint(request.path)[0]) if is_bundle else ""


def compress_replies(server: flask.Flask) -> None:
    server.config.update(
        COMPRESS_ALGORITHM="gzip",  # over plain HTTP, browsers accept no other
        COMPRESS_LEVEL=4,
        COMPRESS_STREAMS=False,
        COMPRESS_CACHE_BACKEND=_Bundles,
        COMPRESS_CACHE_KEY=_bundle_name,
    )
    Compress(server)


def warm_bundles(app: Dash) -> None:
    """Compress them now, or a class that arrives together would each do it."""
    client, prefix = app.server.test_client(), app.config.routes_pathname_prefix
    for source in re.findall(r'(?:src|content)="([^"]+)"', client.get(prefix).text):
        if bundle := BUNDLE.search(f"/{source}"):
            client.get(prefix + bundle[0][1:], headers={"Accept-Encoding": "gzip"})
