"""Speed, as ratios within one run: `python -m benchmarks [core|page|load|features]`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the baselines too
