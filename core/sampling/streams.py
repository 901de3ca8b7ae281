"""Independent random streams from one seed. Shared links rely on every number in this file."""

from enum import IntEnum

import numpy as np

from ..arrays import Floats


class Stream(IntEnum):
    DESIGNS = 0
    X = 1
    NOISE = 2
    BOOTSTRAP = 3
    FOLDS = 4
    FRESH_X = 5
    FRESH_NOISE = 6
    SAME_X_NOISE = 7
    ROWS = 8


def generator(seed: int, stream: Stream, index: int = 0) -> np.random.Generator:
    entropy = np.random.SeedSequence(seed, spawn_key=(int(stream), index))
    return np.random.Generator(np.random.SFC64(entropy))


def uniform(stream: np.random.Generator, shape: tuple[int, ...]) -> Floats:
    """Positions on [-1, 1)."""
    t = stream.random(shape)
    t *= 2
    t -= 1
    return t
