"""A long fight stays quick: one action through the app, saving included, and reopening, on CPython."""

import gc
import json
import statistics
import time
import tracemalloc

from pyrules.rulesets import TITLES
from tests.benchmarks.bench import Figure
from tests.fight.playing import Play, held
from tests.web.driver import Driver

# Nobody falls or runs dry, so every turn holds an attack.
FIGHTERS = {
    "dancer": {"max_hp": 999, "weapons": [held("dancer", "Vulcan pistol")]},
    "excommunicatis": {"shoot": 9, "armour": {"rating": 20}, "weapons": [held("excommunicatis", "Assault rifle")]},
}
TURNS = 40
REOPENINGS = 5


def played(game, fighters, actions):
    """The browser's records after a fight of that size."""
    play = Play(game).add("Fighter", fighters, **FIGHTERS[game]).next()
    while play.fight.actions < actions:
        play.attack(f"Fighter {play.acting.id % fighters + 1}").next()
    return play.disk()


def turn_seconds(app):
    start = time.perf_counter()
    for command in ("fight.strike", "host.confirm", "fight.next"):
        app.command(command)
    assert json.dumps(app.reply["effects"]).count("/log/") == 1, "the turn was not saved as one entry"
    return time.perf_counter() - start


def action_seconds(*disks):
    """Two actions a turn. The fights take turns, so that a busy machine slows them alike."""
    apps = [Driver(disk=dict(disk)) for disk in disks]
    times = zip(*([turn_seconds(app) for app in apps] for _ in range(TURNS)), strict=True)
    return [statistics.median(each) / 2 for each in times]


def reopening_seconds(disk):
    gc.collect()
    start = time.process_time()
    app = Driver(disk=disk)
    seconds = time.process_time() - start
    assert "'s turn" in app.text
    return seconds


def reopening_bytes(disk):
    tracemalloc.start()
    Driver(disk=disk)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def measure(bench):
    for game, title in TITLES.items():
        small, long, large = played(game, 10, 500), played(game, 10, 5000), played(game, 100, 5000)
        early, late = action_seconds(small, long)
        detail = f"{late * 1000:.1f} ms against {early * 1000:.1f} ms"
        yield Figure(f"{title} fight: an action after 5,000, against after 500", late / early, must=3, detail=detail)

        name = f"{title} fight: reopening 100 fighters and 5,000 actions, against 10 and 500"
        quick, slow = (min(reopening_seconds(disk) for _ in range(REOPENINGS)) for disk in (small, large))
        yield Figure(
            f"{name}: time", slow / quick, must=15, detail=f"{slow * 1000:.0f} ms against {quick * 1000:.0f} ms"
        )
        least, most = reopening_bytes(small), reopening_bytes(large)
        yield Figure(
            f"{name}: memory", most / least, must=15, detail=f"{most / 1e6:.1f} MB against {least / 1e6:.1f} MB"
        )
