"""Importing ten times the rows must cost at most fifteen times the time and memory."""

import time
import timeit
import tracemalloc
from functools import partial

from pyrules.armoury.grid import MAX_ROWS
from pyrules.core.csv_text import to_csv
from tests.armoury.importing import WEAPON_ROWS, imported, workbook
from tests.benchmarks.bench import Figure

SIZES = (MAX_ROWS // 10, MAX_ROWS)
MAX_GROWTH = 15
FORMATS = {"CSV": lambda rows: to_csv(rows).encode(), "xlsx": lambda rows: workbook(Weapons=rows)}


def measure(bench):
    for label, save in FORMATS.items():
        files = [save(_weapons(size)) for size in SIZES]
        assert tuple(len(imported(file).items) for file in files) == SIZES
        for what, cost, unit in (("time", _milliseconds, "ms"), ("memory", partial(map, _peak_kilobytes), "kB")):
            small, large = cost(files)
            name = f"Importing {label}: {what} for {SIZES[1]:,} rows, against {SIZES[0]}"
            yield Figure(name, large / small, must=MAX_GROWTH, detail=f"{large:.0f} {unit}, {small:.0f} {unit}")


def _weapons(count):
    headings, *body = WEAPON_ROWS
    return [headings, *([f"Weapon {number}", *body[number % len(body)][1:]] for number in range(count))]


def _milliseconds(files):
    """The sizes take turns, so that a slow spell of the machine falls on both."""
    rounds = [
        [timeit.timeit(partial(imported, file), timer=time.process_time, number=1) for file in files] for _ in range(5)
    ]
    return [min(times) * 1000 for times in zip(*rounds, strict=True)]


def _peak_kilobytes(file):
    tracemalloc.start()
    try:
        imported(file)
        return tracemalloc.get_traced_memory()[1] / 1000
    finally:
        tracemalloc.stop()
