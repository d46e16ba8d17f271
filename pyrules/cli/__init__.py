"""The `pyrules` command, with one module for each subcommand."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Protocol

from pyrules.cli.files import report
from pyrules.core.errors import PyrulesError

COMMANDS = {
    "odds": "the exact odds of an attack",
    "roll": "resolve one attack, step by step",
    "advise": "the best moves this turn",
    "gear": "read a table of weapons or armour",
    "link": "the link that opens a scenario on the page",
}


class Subcommand(Protocol):
    def add_arguments(self, parser: ArgumentParser, /) -> None: ...

    def run(self, options: Namespace, /) -> int: ...


def _module(name: str) -> Subcommand:
    """A subcommand's module. The quick ones do not wait for the others' imports."""
    from pyrules.cli import link, odds, roll

    match name:
        case "advise":
            from pyrules.cli import advise

            return advise
        case "gear":
            from pyrules.cli import gear

            return gear
    quick: dict[str, Subcommand] = {"odds": odds, "roll": roll, "link": link}
    return quick[name]


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = ArgumentParser(prog="pyrules", description="A combat calculator for Dancer and Excommunicatis.")
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subcommand = subcommands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name in arguments[:1]:
            module = _module(name)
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
