"""Random numbers, laid out so that sliders morph the sample and never reshuffle it.

Each batch of sets has one stream for x and one for noise, drawn point by point. So point i of set
b depends on the seed alone. Shared links rely on that layout.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, blocks
from ..memo import memo
from ..settings import Settings
from .importance import grid
from .streams import Stream, generator, uniform

BATCH = 1000


def draw_batch(settings: Settings, batch: int) -> tuple[Floats, Floats]:
    """Positions and noise, each (n, BATCH)."""
    shape = settings.n, BATCH
    noise = generator(settings.seed, Stream.NOISE, batch).standard_normal(shape)
    noise *= np.sqrt(settings.sigma2)
    if settings.design == "grid":
        return np.broadcast_to(grid(settings.n), shape), noise
    return uniform(generator(settings.seed, Stream.X, batch), shape), noise


def draw_blocks(settings: Settings) -> Iterator[tuple[slice, Floats, Floats]]:
    """All B sets, in blocks that fit the cache: their numbers, positions and noise."""
    for first in range(0, settings.B, BATCH):
        t, noise = draw_batch(settings, first // BATCH)
        for part in blocks(min(BATCH, settings.B - first), settings.n * len(settings.family)):
            yield slice(first + part.start, first + part.stop), t[:, part], noise[:, part]


@memo(megabytes=1)
def draw_set(settings: Settings, index: int) -> tuple[Floats, Floats]:
    """One set's positions and noise, each (n, 1)."""
    batch, column = divmod(index, BATCH)
    t, noise = draw_batch(settings, batch)
    return t[:, [column]], noise[:, [column]]
