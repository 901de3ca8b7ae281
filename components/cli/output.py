"""Print a table as text, CSV or JSON. Remarks go to stderr, so that a pipe gets only the table."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("text", "csv", "json")


def show(frame: "pd.DataFrame", form: str) -> None:
    if form == "csv":
        print(frame.to_csv(index=False, lineterminator="\n"), end="")
    elif form == "json":
        # pandas' own writer rounds. JSON has no infinity, but 1e999 is read as one.
        rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
        print(json.dumps(rows, indent=1, ensure_ascii=False).replace(": Infinity", ": 1e999"))
    else:
        print(frame.to_string(index=False, float_format="{:.6g}".format, na_rep="not defined"))


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """It replaces nothing, since students may already be working on the earlier files."""
    paths = {folder / name: content for name, content in files.items()}
    for path, content in paths.items():
        if path.exists() and path.read_bytes() != content:
            raise ValueError(f"{path} exists, and differs. Remove it, or choose another --out.")
    for path, content in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def note(remark: str) -> None:
    print(remark, file=sys.stderr)


def progress_bar(total: int, unit: str) -> "tqdm[Any]":
    """It appears only on a terminal, and only once the work has taken a while."""
    columns, lines = shutil.get_terminal_size()  # tqdm draws nothing where the size reads as 0
    return tqdm(
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        delay=0.3,
        leave=False,
        disable=None,
        ncols=columns - 1,
        nrows=lines,
    )
