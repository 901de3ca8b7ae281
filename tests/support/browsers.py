import os
import shutil
from pathlib import Path

NAME = os.environ.get("TEST_BROWSER", "chromium")
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
ADVICE = f"Put {NAME} on PATH. For Chromium, `python -m playwright install chromium` also does."


def launch(playwright):
    """The browser on PATH, or else Playwright's own Chromium, or else None."""
    if NAME == "firefox":
        path = shutil.which("firefox-esr") or shutil.which("firefox")
        return path and playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    path = next(filter(None, map(shutil.which, CHROMIUMS)), playwright.chromium.executable_path)
    if not Path(path).exists():
        return None
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


def new_context(browser, options):
    if NAME == "firefox":  # which has neither
        options = {k: v for k, v in options.items() if k not in ("is_mobile", "permissions")}
    return browser.new_context(**options)
