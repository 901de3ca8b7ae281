import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _classes_apart(tmp_path_factory):
    os.environ["BIAS_VARIANCE_LAB_CLASSES"] = str(tmp_path_factory.mktemp("store"))


@pytest.fixture
def cold():
    """Nothing has been computed yet."""
    from core.memo import forget_everything

    forget_everything()


@pytest.fixture(scope="session")
def unavailable():
    """Skip for want of a program, except in CI, which installs them all."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def program(unavailable):
    def find(name):
        found = shutil.which(name) or shutil.which(f"/usr/sbin/{name}")
        return found or unavailable(f"Install {name}.")

    return find


@pytest.fixture(scope="session")
def browser(unavailable):
    from playwright.sync_api import sync_playwright

    from tests.support.browsers import ADVICE, launch

    with sync_playwright() as playwright:
        yield launch(playwright) or unavailable(ADVICE)


@pytest.fixture
def visit(browser):
    """Open a URL in a fresh browser. Afterwards, no page may have logged an error."""
    from tests.support.visitor import Visitor

    visitors = []

    def open_page(url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
