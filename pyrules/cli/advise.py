"""`pyrules advise`: rank a turn's moves, and print the advice topics."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from pyrules.advice.ranking import Ranking, adviser_for, assumptions, goal_named, rank
from pyrules.cli.files import FILE_HELP, answer_each, heading, say
from pyrules.common.advice import rounds_summary, shown_measures
from pyrules.contracts.adviser import Cell, Finding, Grid, Option, Place
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import percent
from pyrules.core.records import JsonObject
from pyrules.core.work import finish
from pyrules.scenario import write


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--by", metavar="GOAL", help="rank by down (the default), damage, crit (Dancer) or net (Excommunicatis melee)"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(options: Namespace) -> int:
    """Print the advice for each file, and return the exit status."""

    def answer(file: str, scenario: Scenario) -> None:
        title = heading(file, scenario)
        try:
            ranking = finish(rank(scenario, goal_named(scenario, options.by)))
        except ImpossibleError as error:
            refusal = {"options": [], "reason": error.reason}
            if options.json:
                say(json.dumps(refusal))
            else:
                say(title, f"No attack is possible. {error.reason}", "")
            return
        if options.json:
            say(json.dumps(_as_json(ranking)))
        else:
            say(title, *_readable(ranking), "")

    return answer_each(options.files, answer)


def _as_json(ranking: Ranking) -> JsonObject:
    topics = adviser_for(ranking.scenario).topics(ranking.scenario)
    findings = {topic.key: finish(topic.study(ranking.question)) for topic in topics if topic.place is Place.BESIDE}
    return {
        "options": [_option_as_json(option) for option in ranking.options],
        "summary": ranking.sentence,
        "beside": {
            key: {"summary": finding.verdict, "cases": [_case_as_json(option) for option in finding.options]}
            for key, finding in findings.items()
        },
    }


def _option_as_json(option: Option[Scenario]) -> JsonObject:
    return {**_case_as_json(option), "attacks": [write(attack) for attack in option.move.attacks]}


def _case_as_json(option: Option[Scenario]) -> JsonObject:
    return {"label": _label(option), **{measure.key: str(value) for measure, value in option.figures.items()}}


def _label(option: Option[Scenario]) -> str:
    label, _, remark = option.move
    return f"{label} ({remark})" if remark else label


def _readable(ranking: Ranking) -> Iterator[str]:
    adviser, scenario = adviser_for(ranking.scenario), ranking.scenario
    yield ranking.sentence
    yield from ("", *_options(ranking.options), *_notes(list(assumptions(scenario))))
    for topic in adviser.topics(scenario):
        yield from ("", topic.title.upper(), *_finding(finish(topic.study(ranking.question))))
    down_by, assumed = rounds = finish(adviser.rounds(ranking.options[0].move))
    yield from ("", "HOW LONG WILL IT TAKE?", rounds_summary(rounds))
    yield from _table([["Round", *map(str, range(1, len(down_by) + 1))], ["Out by", *map(percent, down_by)]])
    yield from _notes(assumed)


def _finding(finding: Finding) -> Iterator[str]:
    yield finding.verdict
    if finding.options:
        yield from _options(finding.options)
    if finding.grid:
        yield from _grid(finding.grid)
    yield from _notes(finding.notes)


def _options(options: Sequence[Option[Scenario]]) -> Iterator[str]:
    measures = shown_measures(options)
    rows = ([_label(option), *(measure.written(option.figures[measure]) for measure in measures)] for option in options)
    return _table([["", *(measure.label for measure in measures)], *rows])


def _grid(grid: Grid) -> Iterator[str]:
    rows = ([name, *map(_square, cells)] for name, cells in grid.rows)
    yield f"  {grid.column_heading}:"
    yield from _table([[grid.row_heading, *grid.columns], *rows])


def _square(cell: Cell) -> str:
    return " ".join(filter(None, (cell.text, cell.detail, cell.mark and f"({cell.mark})")))


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)])


def _notes(notes: Sequence[str]) -> Iterator[str]:
    return (f"- {note}" for note in notes)
