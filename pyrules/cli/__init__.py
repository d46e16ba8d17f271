"""The `pyrules` command and its subcommands."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyrules.cli import advise, attacks, importing, simulate
from pyrules.cli.files import report
from pyrules.core.errors import PyrulesError


class Subcommand(NamedTuple):
    """One subcommand. `run` returns the exit status."""

    summary: str
    add_arguments: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], int]


COMMANDS = {
    "odds": Subcommand("the exact odds of an attack", attacks.odds_arguments, attacks.run_odds),
    "roll": Subcommand("resolve one attack, step by step", attacks.roll_arguments, attacks.run_roll),
    "advise": Subcommand("the best moves this turn", advise.add_arguments, advise.run),
    "simulate": Subcommand("play a whole fight many times", simulate.add_arguments, simulate.run),
    "gear": Subcommand("read a table of weapons or armour", importing.gear_arguments, importing.run_gear),
    "characters": Subcommand(
        "read characters from tables or Foundry actors", importing.characters_arguments, importing.run_characters
    ),
    "link": Subcommand("the link that opens a scenario on the page", attacks.link_arguments, attacks.run_link),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    parser = ArgumentParser(prog="pyrules", description="A combat calculator for Dancer and Excommunicatis.")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (summary, add_arguments, run) in COMMANDS.items():
        subcommand = subcommands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        add_arguments(subcommand)
        subcommand.set_defaults(run=run)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal or pipe that lacks a character must not end the run.
        sys.stdout.reconfigure(errors="replace")
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except PyrulesError as error:
        return report(error)
    except BrokenPipeError:
        # The reader left early, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
