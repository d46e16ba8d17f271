"""Reading the files named on the command line, and reporting what is wrong with them."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.text import printable
from pyrules.rulesets import TITLES
from pyrules.scenario import MAX_BYTES, read

MALFORMED = 2
FILE_HELP = "a scenario in JSON, or - for standard input"


def read_bytes(name: str, limit: int) -> bytes:
    """Read a file up to one byte past the limit, so that a huge one can be refused without loading it."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(limit + 1)
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise MalformedError(f"cannot be read: {error.strerror}") from None


def report(error: PyrulesError | str, file: str = "") -> int:
    """Print an error on standard error, and return the exit status for malformed input."""
    where = f"{'standard input' if file == '-' else file}: " if file else ""
    print(printable(f"pyrules: {where}{error}"), file=sys.stderr)
    return MALFORMED


def heading(file: str, scenario: Scenario) -> str:
    """Return the title that is printed above a scenario's answer."""
    return f"{scenario.name or file} ({TITLES[scenario.ruleset]})"


def say(*lines: str) -> None:
    """Print lines, without any character that the terminal would obey."""
    for line in lines:
        print(printable(line))


def answer_each(files: Iterable[str], answer: Callable[[str, Scenario], None], *, as_json: bool = False) -> int:
    """Answer every file that can be read, and return the exit status. An impossible attack is not an error."""
    status = 0
    for file in files:
        try:
            answer(file, read(read_bytes(file, MAX_BYTES)))
        except ImpossibleError as error:
            refusal = {"possible": False, "reason": error.reason}
            say(json.dumps(refusal) if as_json else f"{file}: impossible. {error.reason}")
        except PyrulesError as error:
            status = report(error, file)
    return status
