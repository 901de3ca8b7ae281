"""Install the project away from its checkout, as a user would."""

import re
import shutil
import site
import subprocess
import sys
import sysconfig

import httpx
import pytest

from tests.support.servers import ROOT, free_port, running


def run(*command, cwd):
    subprocess.run([*map(str, command)], cwd=cwd, check=True)


@pytest.fixture
def source(tmp_path):
    ignored = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__", "venv")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return next((source / "dist").glob("*.whl"))


def repository(source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Copy"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, repository])
def test_the_installed_command_serves_the_styled_page(package, source, tmp_path):
    home = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", home, cwd=tmp_path)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    # Borrow the dependencies, so that the test needs no network.
    (home / paths["purelib"] / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    python = shutil.which("python", path=paths["scripts"])
    pip = [python, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    run(*pip, "--ignore-installed", package(source), cwd=tmp_path)
    shutil.rmtree(source, ignore_errors=True)

    check = f"import core; assert core.simulate and core.__file__.startswith({str(home)!r})"
    run(python, "-c", check, cwd=tmp_path)
    port, command = free_port(), shutil.which("bias-variance-lab", path=paths["scripts"])
    with running([command, "--no-browser", "--port", str(port)], port, cwd=tmp_path) as server:
        client = httpx.Client(base_url=server.url, trust_env=False)
        assets = re.findall(r'(?:href|src)="/?(assets/[^"?]+)', client.get("/").text)
        assert {"assets/css/theme.css", "assets/js/gate.js"} <= set(assets)
        assert all(client.get(asset).is_success for asset in assets)
        assert "Guess the degree" in client.get("_dash-layout").text
