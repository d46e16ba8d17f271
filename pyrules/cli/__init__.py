"""The `pyrules` command, with one module for each subcommand."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Protocol

from pyrules.cli import advise, characters, gear, link, odds, roll, simulate
from pyrules.cli.files import report
from pyrules.core.errors import PyrulesError


class Subcommand(Protocol):
    def add_arguments(self, parser: ArgumentParser, /) -> None: ...

    def run(self, options: Namespace, /) -> int: ...


COMMANDS: dict[str, tuple[Subcommand, str]] = {
    "odds": (odds, "the exact odds of an attack"),
    "roll": (roll, "resolve one attack, step by step"),
    "advise": (advise, "the best moves this turn"),
    "simulate": (simulate, "play a whole fight many times"),
    "gear": (gear, "read a table of weapons or armour"),
    "characters": (characters, "read characters from tables or Foundry actors"),
    "link": (link, "the link that opens a scenario on the page"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="pyrules", description="A combat calculator for Dancer and Excommunicatis.")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        subcommand = subcommands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        module.add_arguments(subcommand)
        subcommand.set_defaults(run=module.run)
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
