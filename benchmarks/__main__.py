import argparse
import importlib

SUITES = {
    name: f"{name}_speed"
    for name in ("core", "learners", "features", "page", "load", "arrivals", "classroom")
}
SUITES["accuracy"] = "accuracy"

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
for suite in parser.parse_args().suites or SUITES:
    if suite not in SUITES:
        parser.error(f"there is no suite called {suite}")
    print(f"\n## {suite}\n")
    importlib.import_module(f"benchmarks.{SUITES[suite]}").main()
