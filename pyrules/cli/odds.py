"""`pyrules odds`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from pyrules.cli.files import FILE_HELP, answer_each, heading, say
from pyrules.contracts.ruleset import Ruleset, Scenario
from pyrules.core.odds import Distribution, Odds, average, chances_to_show, cumulative, percent
from pyrules.rulesets import ruleset
from pyrules.scenario import odds

BAR_WIDTH = 30


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(options: Namespace) -> int:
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
