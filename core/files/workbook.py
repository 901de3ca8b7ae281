"""Read an xlsx, xls or ods workbook into a grid of cells.

A small workbook can unpack to gigabytes, in more ways than can be foreseen. So calamine reads it in
a process of its own, which is stopped if it grows too large or takes too long.
"""

import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

from .grid import Grid
from .limits import MOST_CELLS, require_small
from .reading import DataError, Reading

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_MEMORY = 280 * 2**20
MOST_SECONDS = 20
MOST_TEXT = 40 * 2**20
TOO_LARGE_UNPACKED = "The workbook is too large once unpacked. Save only the columns you need."


def read_workbook(content: bytes, reading: Reading) -> Grid:
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(script), reading.sheet or "", str(MOST_CELLS)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        printed, complaint = _outcome(process, content)
    if len(printed) > MOST_TEXT or re.search(b"memory allocation|Cell limit", complaint):
        raise DataError(TOO_LARGE_UNPACKED)
    if process.returncode:
        raise DataError("The file is damaged, or is not a workbook.")
    found = json.loads(printed)
    if "refusal" in found:
        raise DataError(found["refusal"], reading.undone())
    require_small(*found["size"])
    rows = {number: row for number, row in enumerate(found["rows"], 1) if any(row)}
    return Grid(rows, set(), sheet=found["sheet"], sheets=found["sheets"])


def _outcome(process: "subprocess.Popen[bytes]", content: bytes) -> tuple[bytes, bytes]:
    deadline = time.monotonic() + MOST_SECONDS
    with ThreadPoolExecutor(1) as pool:
        exchange = pool.submit(process.communicate, content)
        while not wait([exchange], timeout=0.01).done:
            with suppress(psutil.Error):  # it has just ended
                # On Windows, a virtual environment's python only launches the real one.
                launched = psutil.Process(process.pid)
                family = [launched, *(launched.children() if sys.platform == "win32" else ())]
                memory = sum(each.memory_info().rss for each in family)
                if memory > MOST_MEMORY or time.monotonic() > deadline:
                    process.kill()
                    raise DataError(TOO_LARGE_UNPACKED)
        return exchange.result()
