"""Runs each `bench_*.py` of this folder, and prints its figures as a Markdown table.

A part defines `measure(bench)`, which yields `Figure`s. See `bench.py` for both.
"""

import argparse
import importlib
import os
import platform
import sys
import time
from pathlib import Path

from tests.benchmarks.bench import open_bench

PARTS = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def main():
    parser = argparse.ArgumentParser(prog="build.py benchmark", description="Measure the built site.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3, help="visits to each page (default: %(default)s)")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    missed = []
    with open_bench(max(1, arguments.rounds)) as bench:
        print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
        for part in arguments.parts or PARTS:
            print(f"\n### {part}\n\n| | measured | must | aim | from |\n|---|---|---|---|---|", flush=True)
            began = time.monotonic()
            for figure in importlib.import_module(f"tests.benchmarks.bench_{part}").measure(bench):
                print(figure.row(), flush=True)
                missed += [figure.name] if figure.misses else []
            print(f"\nThis part took {time.monotonic() - began:.0f} s.")
    if missed:
        sys.exit(f"\nPast the limit: {'; '.join(missed)}")


main()
