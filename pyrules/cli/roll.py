"""`pyrules roll`."""

import json
import re
from argparse import ArgumentParser, Namespace

from pyrules.cli.files import FILE_HELP, answer_each, heading, say
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.roll import roll

FACES_HELP = 'final faces, such as "6 6 1 3", or "+ 0 - +" with the coloured dice first'


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--dice", metavar="FACES", help=f"the attacker's {FACES_HELP}")
    parser.add_argument("--target-dice", metavar="FACES", help="the target's, likewise")
    parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    # argparse would take Fate dice such as "-0+-" for an option, and has no public way to say that they are not.
    parser._negative_number_matcher = re.compile(r"^-[-+\d,; ]*$")


def run(options: Namespace) -> int:
    def answer(file: str, scenario: Scenario) -> None:
        try:
            result = roll(scenario, dice=options.dice, target_dice=options.target_dice, seed=options.seed)
        except MalformedError as error:
            raise MalformedError(error.cause, "--" + error.key.replace("_", "-")) from None
        if options.json:
            say(json.dumps(result.to_json()))
        else:
            say(heading(file, scenario), *(f"- {step}" for step in result.steps))

    return answer_each([options.file], answer, as_json=options.json)
