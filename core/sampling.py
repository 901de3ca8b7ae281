"""Random numbers, laid out so that sliders morph the sample and never reshuffle it.

Each batch of sets has one stream for x and one for noise, drawn point by point. So point i of set
b depends on the seed alone. Shared links rely on every number in this file.
"""

from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from .arrays import Floats, blocks
from .settings import Settings

BATCH = 1000


class Stream(IntEnum):
    X = 0
    NOISE = 1
    FRESH_X = 2
    FRESH_NOISE = 3
    FOLDS = 4
    BOOTSTRAP = 5
    DESIGNS = 6


def generator(seed: int, stream: Stream, index: int = 0) -> np.random.Generator:
    entropy = np.random.SeedSequence(seed, spawn_key=(int(stream), index))
    return np.random.Generator(np.random.SFC64(entropy))


def grid(n: int) -> Floats:
    return np.linspace(-1, 1, n)[:, None]


def uniform(stream: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    t = stream.random(shape)
    t *= 2
    t -= 1
    return t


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


def draw_set(settings: Settings, index: int) -> tuple[Floats, Floats]:
    """One set's positions and noise, each (n, 1)."""
    batch, column = divmod(index, BATCH)
    t, noise = draw_batch(settings, batch)
    return t[:, [column]], noise[:, [column]]
