import pytest

from tests.support.servers import lab


@pytest.fixture(scope="session")
def home(browser):
    with lab("--workers", "1") as server:
        yield server.url


@pytest.fixture
def at(visit, home):
    """Open the lab at a link."""
    return lambda link="", **options: visit(f"{home}?{link}" if link else home, **options)
