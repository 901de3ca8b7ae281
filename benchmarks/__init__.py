"""Speed, as ratios within one run, and accuracy: `python -m benchmarks [SUITE ...]`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the baselines too
