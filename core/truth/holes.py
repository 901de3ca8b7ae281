"""Bridge the single points at which a bounded f is not defined, as sin(x)/x is not at 0."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

Function = Callable[[Floats], Floats]

RADII = 10.0 ** -np.arange(3, 14)
SHELLS = 10.0 ** -np.linspace([2, 3, 4], [3, 4, 5], 200)  # distances: (200, 3 shells)


class Hole(NamedTuple):
    place: float
    radius: float  # within it, f keeps its value at the rim


def hole_at(f: Function, place: float, usual: Floats, resolution: float) -> Hole | None:
    """None if f grows without bound there. `usual` holds its values across the range."""
    sides = np.array([side for side in (-1, 1) if abs(place + side * 1e-12) <= 1])

    def around(distances: Floats) -> Floats:
        return f(np.clip(place + np.multiply.outer(sides, distances), -1, 1))

    with np.errstate(all="ignore"):
        # Towards a pole each shell adds as much as the last, or more. Towards a limit, far less.
        outer, middle, inner = np.abs(around(SHELLS) - np.median(usual)).max(axis=(0, 1))
        if not inner - middle <= max(0.8 * (middle - outer), 1e-3 * middle):
            return None
        # A weak pole hides behind the rest of f, but nearer in it grows as steadily as a power.
        steps = np.diff(around(max(1e-11, 1e3 * resolution) * 10.0 ** np.arange(3, -1, -1)))
        growth = steps[:, 1:] / steps[:, :-1]
        if ((growth[:, 1] > 0.9) & (np.abs(growth[:, 1] / growth[:, 0] - 1) < 0.1)).any():
            return None
        # Go as near as rounding allows: (1 - cos x)/x² turns to noise long before x is 0.
        radii = RADII[: max(1, np.count_nonzero(1e3 * resolution <= RADII))]
        probes = around(np.outer(radii, 1 + 1e-3 * np.arange(8)))
        noise = np.abs(np.diff(probes, 4)).max(axis=(0, 2))
        is_quiet = noise <= 1e-8 * max(np.ptp(usual), 1e-6 * np.abs(usual).max())
    return Hole(place, radii[max(0, np.logical_and.accumulate(is_quiet).sum() - 1)])


def bridged(f: Function, holes: list[Hole]) -> Function:
    if not holes:
        return f
    places, radii = np.transpose(holes)
    between = (places[1:] + places[:-1]) / 2

    def whole(t: Floats) -> Floats:
        nearest = np.searchsorted(between, t)
        place, radius = places[nearest], radii[nearest]
        is_left = ((t < place) & (place - radius >= -1)) | (place + radius > 1)
        return f(
            np.where(np.abs(t - place) < radius, place + np.where(is_left, -radius, radius), t)
        )

    return whole
