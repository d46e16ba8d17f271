"""`pyrules simulate`: play a fight many times, and print how it tends to end."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyrules.cli.files import read_bytes, report, say
from pyrules.core.errors import PyrulesError
from pyrules.rulesets import ruleset
from pyrules.simulate import FIGHTS

if TYPE_CHECKING:
    from pyrules.simulation.tally import Tally
    from pyrules.simulation.trial import Trial

BAR_WIDTH = 30
INTERRUPTED = 130


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", metavar="FILE", help="a set with both sides, or an encounter; - for standard input")
    parser.add_argument("--fights", type=int, default=FIGHTS, metavar="N", help=f"how many to play (default {FIGHTS})")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same answer")
    parser.add_argument("--range", metavar="BAND", help="Dancer's distance between the sides (default short)")
    parser.add_argument("--jobs", type=int, metavar="N", help="how many processes (default: one for each core)")
    parser.add_argument("--json", action="store_true", help="print the counts as JSON")


def run(options: Namespace) -> int:
    """Play the fights, print the results, and return the exit status."""
    # No other command should wait for these.
    from pyrules.simulation import batches, reading

    try:
        trial = reading.read(read_bytes(options.file, reading.MAX_BYTES), options.seed, options.range)
    except PyrulesError as error:
        return report(error, options.file)
    jobs = min(os.cpu_count() or 1, batches.MAX_JOBS) if options.jobs is None else options.jobs
    try:
        for tally in batches.run(trial, options.fights, jobs):
            _show_progress(f"{tally.fights:,} of {options.fights:,} fights")
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        _show_progress("")
    if options.json:
        say(json.dumps(batches.counts(trial, tally).to_json()))
    else:
        say(*_readable(trial, tally))
    return 0


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:40}\r", end="", file=sys.stderr, flush=True)


def _readable(trial: "Trial", tally: "Tally") -> Iterator[str]:
    from pyrules.simulation import wording
    from pyrules.simulation.tally import ANYONE

    tactics, fights = ruleset(trial.game).tactics(), tally.fights
    drawn = f", and {wording.share(tally.winners[None], fights)} are draws" if tally.winners[None] else ""
    yield f"{wording.verdict(tally)}."
    yield f"It wins {wording.chance(tally)} ({wording.margin(tally)}) of {fights:,} fights{drawn}."
    yield ""
    fates, rows = wording.fates(tactics), {ANYONE: "Anyone in the party"} | {it.id: it.name for it in trial.fighters}
    width = max(map(len, rows.values()))
    yield "  ".join([" " * width, *fates.values(), "Harm dealt"])
    for number, name in rows.items():
        shares = (f"{wording.share(tally.fates[number, key], fights):>{len(label)}}" for key, label in fates.items())
        harm = [] if number == ANYONE else [f"{tally.harm[number] / fights:10.1f}"]
        yield "  ".join([name.ljust(width), *shares, *harm])
    yield ""
    yield f"Rounds: {tally.mean_rounds:.1f} on average"
    for rounds, count in sorted(tally.rounds.items()):
        bar = "#" * round(count / max(tally.rounds.values()) * BAR_WIDTH)
        yield f"{rounds:3} {bar:{BAR_WIDTH}} {wording.share(count, fights):>5}"
    yield ""
    yield from (f"- {sentence}" for sentence in wording.tactics(tactics, trial.choices))
