import shutil
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
ADVICE = "No Chromium: put one on PATH, or run `python -m playwright install chromium`."


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own, or else None."""
    path = next(filter(None, map(shutil.which, NAMES)), playwright.chromium.executable_path)
    if not Path(path).exists():
        return None
    return playwright.chromium.launch(executable_path=path, args=FLAGS)
