"""What a table's changes to the rules do, against the source's rules."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from pyrules.advice.comparison import Assessment, Comparison
from pyrules.advice.ranking import adviser_for, rank
from pyrules.common.moves import leading_measure
from pyrules.contracts.adviser import Topic
from pyrules.contracts.measures import Goal, Measure
from pyrules.contracts.ruleset import Scenario
from pyrules.core.records import read_record
from pyrules.core.work import Work
from pyrules.rulesets import ruleset


class MoveChanges(NamedTuple):
    """Each move by its label, the table's best first, and the measure that ranks them."""

    measure: Measure
    moves: dict[str, Comparison]


def under_the_source(scenario: Scenario) -> Scenario:
    return attrs.evolve(scenario, rulings=type(scenario.rulings)())


def move_changes(scenario: Scenario, goal: Goal) -> Work[MoveChanges]:
    """Raises ImpossibleError if no move is legal."""
    source = yield from rank(under_the_source(scenario), goal)
    table = yield from rank(scenario, goal)
    was = {move.label: Assessment(figures) for move, figures in source.options}
    return MoveChanges(
        leading_measure(goal, (option.figures for option in (*source.options, *table.options))),
        {
            move.label: Comparison(was[move.label], Assessment(now), ())
            for move, now in table.options
            if move.label in was
        },
    )


def tuning_topics(scenario: Scenario) -> Iterable[tuple[Scenario, Topic[Scenario]]]:
    """The topics that help to tune a rule, each with this attack, or with the example if this one does not raise it."""
    game = ruleset(scenario.ruleset)
    example = attrs.evolve(read_record(game.scenario, game.example), rulings=scenario.rulings)
    found = {
        topic.key: (attack, topic)
        for attack in (example, scenario)
        for topic in adviser_for(attack).topics(attack)
        if topic.tunes
    }
    return found.values()
