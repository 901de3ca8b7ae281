"""Tiny pictures of curves and points, as SVG."""

from collections.abc import Mapping

import htpy as h
import numpy as np

from core.arrays import Floats

WIDTH, HEIGHT = 160, 100


def thumbnail(
    low: float,
    high: float,
    curves: Mapping[str, Floats],
    points: tuple[Floats, Floats] | None = None,
) -> h.Element:
    """Curves, (curves, evenly spaced values), by their CSS class. Points' x run from -1 to 1."""

    def places(t: Floats, y: Floats) -> list[str]:
        heights = (HEIGHT * (high - y) / (high - low)).clip(-5 * HEIGHT, 6 * HEIGHT)
        return [f"{a:.1f} {b:.1f}" for a, b in zip((t + 1) * WIDTH / 2, heights, strict=True)]

    shapes = {
        kind: "".join("M" + " ".join(places(np.linspace(-1, 1, len(y)), y)) for y in rows)
        for kind, rows in curves.items()
    }
    if points is not None:
        shapes["dots"] = "".join(f"M{place}h0" for place in places(*points))
    paths = [h.Element("path")(class_=kind, d=shape) for kind, shape in shapes.items()]
    box = f"-4 0 {WIDTH + 8} {HEIGHT}"
    return h.svg(class_="thumbnail", viewBox=box, preserveAspectRatio="none", aria_hidden="true")[
        paths
    ]
