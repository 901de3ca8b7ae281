"""Install the project away from its checkout, as a user would."""

import io
import re
import shlex
import shutil
import site
import subprocess
import sys
import sysconfig
import zipfile

import httpx
import pytest

from components.package import WHEEL
from tests.support.replies import ask
from tests.support.servers import ROOT, free_port, lab, running

pytestmark = pytest.mark.slow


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


def environment(tmp_path):
    """The folder of its commands."""
    home = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", home, cwd=tmp_path)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    # Borrow the dependencies, so that the test needs no network.
    (home / paths["purelib"] / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    return paths["scripts"]


def test_a_downloaded_script_runs_after_its_own_install_line(tmp_path):
    python = shutil.which("python", path=environment(tmp_path))
    (downloads := tmp_path / "downloads").mkdir()
    with lab("--workers", "1") as server:
        script = ask("view=estimators&B=40", wants="python", address=server.url)["file"]["text"]
        (downloads / "reproduce.py").write_text(script, encoding="utf-8")
        install, start = map(shlex.split, re.findall("^#   python (.*)", script, re.M))
        run(python, *install, "-q", "--no-index", "--proxy", "", cwd=downloads)
    run(python, *start, cwd=downloads)
    check = (
        "import bias_variance_lab as lab; lab.figure('B=9'); assert 'environment' in lab.__file__"
    )
    run(python, "-c", check, cwd=downloads)


@pytest.mark.parametrize("package", [wheel, repository])
def test_the_installed_command_serves_the_styled_page(package, source, tmp_path):
    home, scripts = tmp_path / "environment", environment(tmp_path)
    python = shutil.which("python", path=scripts)
    pip = [python, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    run(*pip, "--ignore-installed", package(source), cwd=tmp_path)
    shutil.rmtree(source, ignore_errors=True)

    check = f"import core; assert core.simulate and core.__file__.startswith({str(home)!r})"
    run(python, "-c", check, cwd=tmp_path)
    port, command = free_port(), shutil.which("bias-variance-lab", path=scripts)
    with running([command, "--no-browser", "--port", str(port)], port, cwd=tmp_path) as server:
        client = httpx.Client(base_url=server.url, trust_env=False)
        assets = re.findall(r'(?:href|src)="/?(assets/[^"?]+)', client.get("/").text)
        assert {"assets/css/theme.css", "assets/js/gate.js"} <= set(assets)
        assert all(client.get(asset).is_success for asset in assets)
        assert "Guess the degree" in client.get("_dash-layout").text
        served = zipfile.ZipFile(io.BytesIO(client.get(WHEEL).content))
        assert b"Requires-Dist: numpy" in served.read(served.namelist()[-3])
