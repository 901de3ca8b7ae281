"""gunicorn reads this by itself, and listens on $PORT when a platform sets it."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in app.py, which is imported later

workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "components.server.worker.Worker"
keepalive = 30
