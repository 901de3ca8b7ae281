"""Independent random streams from one seed. Shared links rely on every number in this file."""

from enum import IntEnum

import numpy as np


class Stream(IntEnum):
    IMPORTANCE = 0
    X = 1
    NOISE = 2
    BOOTSTRAP = 3
    FOLDS = 4
    FRESH_X = 5
    FRESH_NOISE = 6
    SAME_X_NOISE = 7
    ROWS = 8
    NOISE_GAIN = 9
    NODES = 10
    BAGS = 11


def generator(seed: int, stream: Stream, index: int = 0) -> np.random.Generator:
    entropy = np.random.SeedSequence(seed, spawn_key=(int(stream), index))
    return np.random.Generator(np.random.SFC64(entropy))
