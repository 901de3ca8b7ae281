"""Time things, and report them beside their targets."""

import time
from collections.abc import Callable

from core.memo import forget_everything


def best_seconds(
    *rivals: Callable[[], object], budget: float = 1.0, is_cold: bool = True
) -> list[float]:
    """Each one's fastest run with empty caches. They take turns, so noise touches all alike."""
    best, started = [float("inf")] * len(rivals), time.perf_counter()
    while best[0] == float("inf") or time.perf_counter() - started < budget:
        for index, run in enumerate(rivals):
            if is_cold:
                forget_everything()
            start = time.perf_counter()
            run()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def report(what: str, result: str, target: str = "", is_met: bool = True) -> None:
    verdict = f"  [{target}: {'met' if is_met else 'MISSED'}]" if target else ""
    print(f"{what:<62}{result}{verdict}", flush=True)
