"""gunicorn reads this by itself, and listens on $PORT when a platform sets it."""

import os

workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "gthread"
threads = 12  # as components/server/lanes.py expects
keepalive = 30
limit_request_line = 8190  # a link can hold 200 edited points
