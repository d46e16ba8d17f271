"""`pyrules odds`, `roll` and `link`: the commands that answer for one attack."""

import json
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from pyrules.cli.files import FILE_HELP, answer_each, heading, say
from pyrules.contracts.ruleset import Ruleset, Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.odds import Distribution, Odds, average, chances_to_show, cumulative, percent
from pyrules.links import link
from pyrules.roll import roll
from pyrules.rulesets import ruleset
from pyrules.scenario import odds

BAR_WIDTH = 30


def odds_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments of `pyrules odds`."""
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run_odds(options: Namespace) -> int:
    """Print the odds of each file, and return the exit status."""

    def answer(file: str, scenario: Scenario) -> None:
        game, result = ruleset(scenario.ruleset), odds(scenario)
        if options.json:
            say(json.dumps(result.to_json()))
        else:
            say(heading(file, scenario), *_readable(game, result), "")

    return answer_each(options.files, answer, as_json=options.json)


def _readable(game: Ruleset, result: Odds) -> Iterator[str]:
    always = ("hurt", "hit", "down")
    shown = {name: chance for name, chance in chances_to_show(result).items() if chance or name in always}
    yield "   ".join(f"{game.labels[name]} {percent(chance)}" for name, chance in shown.items())
    for name, distribution in result.amounts.items():
        if result.mean(name):
            yield ""
            yield f"{game.labels[name]}: {average(result.mean(name))} on average"
            yield from _bar_chart(distribution)
    yield ""
    yield from (f"- {reason}" for reason in result.reasons)


def _bar_chart(distribution: Distribution) -> Iterator[str]:
    tallest, at_least = max(distribution.values()), cumulative(distribution)
    yield f"{'':{BAR_WIDTH + 4}} exactly  at least"
    for amount, chance in distribution.items():
        bar = "#" * round(chance / tallest * BAR_WIDTH)
        yield f"{amount:3} {bar:{BAR_WIDTH}} {percent(chance):>7} {percent(at_least[amount]):>9}"


FACES_HELP = 'final faces, such as "6 6 1 3", or "+ 0 - +" with the coloured dice first'


def roll_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments of `pyrules roll`."""
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--dice", metavar="FACES", help=f"the attacker's {FACES_HELP}")
    parser.add_argument("--target-dice", metavar="FACES", help="the target's, likewise")
    parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    # argparse would take Fate dice such as "-0+-" for an option, and has no public way to say that they are not.
    parser._negative_number_matcher = re.compile(r"^-[-+\d,; ]*$")


def run_roll(options: Namespace) -> int:
    """Print the steps of one attack, and return the exit status."""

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


def link_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments of `pyrules link`."""
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--base", required=True, metavar="URL", help="where the page is hosted")


def run_link(options: Namespace) -> int:
    """Print the scenario's link, and return the exit status."""
    return answer_each([options.file], lambda _, scenario: say(link(scenario, options.base)))
