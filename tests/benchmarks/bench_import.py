"""Importing ten times the rows must cost at most fifteen times the time and memory, and a refusal must be cheap."""

import time
import timeit
import tracemalloc
from functools import partial

from pyrules.core.csv_text import to_csv
from pyrules.core.errors import MalformedError
from pyrules.exchange.grid import MAX_ROWS
from tests.benchmarks.bench import Figure
from tests.exchange.importing import HOSTILE_WORKBOOKS, WEAPON_ROWS, imported, workbook

SIZES = (MAX_ROWS // 10, MAX_ROWS)
MAX_GROWTH = 15
MAX_REFUSAL_SECONDS = 2
MAX_REFUSAL_MEGABYTES = 200
FORMATS = {"CSV": lambda rows: to_csv(rows).encode(), "xlsx": lambda rows: workbook(Weapons=rows)}


def measure(bench):
    for label, save in FORMATS.items():
        files = [save(_weapons(size)) for size in SIZES]
        assert tuple(len(imported(file).items) for file in files) == SIZES
        for what, cost, unit in (("time", _milliseconds, "ms"), ("memory", partial(map, _peak_kilobytes), "kB")):
            small, large = cost(files)
            name = f"Importing {label}: {what} for {SIZES[1]:,} rows, against {SIZES[0]}"
            yield Figure(name, large / small, must=MAX_GROWTH, detail=f"{large:.0f} {unit}, {small:.0f} {unit}")
    yield from _refusals()


def _refusals():
    files = {case: make() for case, (make, _) in HOSTILE_WORKBOOKS.items()}
    seconds = {
        case: timeit.timeit(partial(_refuse, file), timer=time.process_time, number=1) for case, file in files.items()
    }
    megabytes = {case: _peak_kilobytes(file, _refuse) / 1000 for case, file in files.items()}
    for what, costs, unit, limit in (
        ("time", seconds, "s", MAX_REFUSAL_SECONDS),
        ("memory", megabytes, "MB", MAX_REFUSAL_MEGABYTES),
    ):
        worst = max(costs, key=costs.get)
        yield Figure(f"Refusing a hostile xlsx: {what}, worst of {len(files)}", costs[worst], unit, limit, detail=worst)


def _refuse(file):
    try:
        imported(file)
    except MalformedError:
        return
    raise AssertionError("a hostile workbook was read")


def _weapons(count):
    headings, *body = WEAPON_ROWS
    return [headings, *([f"Weapon {number}", *body[number % len(body)][1:]] for number in range(count))]


def _milliseconds(files):
    """The sizes take turns, so that a slow spell of the machine falls on both."""
    rounds = [
        [timeit.timeit(partial(imported, file), timer=time.process_time, number=1) for file in files] for _ in range(5)
    ]
    return [min(times) * 1000 for times in zip(*rounds, strict=True)]


def _peak_kilobytes(file, read=imported):
    tracemalloc.start()
    try:
        read(file)
        return tracemalloc.get_traced_memory()[1] / 1000
    finally:
        tracemalloc.stop()
