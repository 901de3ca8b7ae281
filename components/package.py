"""The running lab as a wheel, so that a downloaded script can install the code that it needs."""

from importlib.metadata import requires
from pathlib import Path

from core.files.writing import zipped
from core.memo import memo

from . import VERSION

ROOT = Path(__file__).parents[1]
ASSETS = ROOT / "assets"
NAME = "bias_variance_lab"
WHEEL = f"{NAME}-{VERSION}-py3-none-any.whl"
PARTS = (
    *(f"{NAME}.py", "core/**/*.py", "components/**/*.py"),
    *("components/lessons/*.toml", "assets/css/theme.css"),
)


@memo(megabytes=4)
def wheel() -> bytes:
    """It holds what Python needs to compute and draw, and no command to serve the page."""
    paths = sorted(path for pattern in PARTS for path in ROOT.glob(pattern))
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    about = {
        "METADATA": [
            *("Metadata-Version: 2.1", f"Name: {NAME}", f"Version: {VERSION}"),
            *("License: MIT", "Requires-Python: >=3.11"),
            *(f"Requires-Dist: {requirement}" for requirement in _requirements()),
        ],
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "RECORD": [f"{path},," for path in files],
    }
    folder = f"{NAME}-{VERSION}.dist-info"
    return zipped(files | {f"{folder}/{k}": "\n".join([*v, ""]).encode() for k, v in about.items()})


def _requirements() -> list[str]:
    """A checkout lists them in a file, and an installed copy in its metadata."""
    if (ROOT / "gunicorn.conf.py").exists():
        return (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in requires(NAME) or () if "extra ==" not in line]
