"""Two scenarios of one game side by side: two attacks, or one under two sets of rules."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import attrs

from pyrules.advice.ranking import adviser_for, rank
from pyrules.common.advice import informative_measures, leading_measure
from pyrules.contracts.adviser import Figures, Goal, Measure, Topic
from pyrules.contracts.ruleset import Scenario
from pyrules.core.differences import Difference, differences
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import read_record
from pyrules.core.work import Work
from pyrules.rulesets import ruleset
from pyrules.scenario import odds


class Assessment(NamedTuple):
    """One attack's figures, or the reason why it has none."""

    figures: Figures
    refusal: str = ""


class Comparison(NamedTuple):
    """The pinned attack beside the current one, and the fields in which they differ."""

    pinned: Assessment
    current: Assessment
    differences: tuple[Difference, ...]

    @property
    def measures(self) -> list[Measure]:
        """The measures that are worth showing for these two attacks."""
        return informative_measures([attack.figures for attack in (self.pinned, self.current) if not attack.refusal])

    def change(self, measure: Measure) -> str:
        """Return the difference between the two figures as displayed, so that the reader's own sum agrees."""
        if self.pinned.refusal or self.current.refusal:
            return "–"
        before, after = self.pinned.figures[measure], self.current.figures[measure]
        if difference := _as_written(measure, after) - _as_written(measure, before):
            size = f"{float(abs(difference)):g}%" if measure.is_chance else measure.written(abs(difference))
            return ("+" if difference > 0 else "−") + size
        return "same" if before == after else "about the same"


def _as_written(measure: Measure, value: Fraction) -> Fraction:
    """Return a figure's value as it is displayed. A bound such as "<0.1%" counts as the end that it is near."""
    text = measure.written(value)
    return Fraction({"<": "0", ">": "100"}.get(text[0], text.removesuffix("%")))


def compare(pinned: Scenario, current: Scenario) -> Comparison:
    """Compare two scenarios of one game. Differences in their notes are ignored."""
    found = (one for one in differences(pinned.spelled_out(), current.spelled_out()) if not one.label.endswith("Notes"))
    return Comparison(_assessed(pinned), _assessed(current), tuple(found))


def _assessed(scenario: Scenario) -> Assessment:
    try:
        result = odds(scenario)
    except ImpossibleError as error:
        return Assessment({}, error.reason)
    labels = ruleset(scenario.ruleset).labels
    chances = {Measure(name, labels[name]): chance for name, chance in result.chances.items()}
    return Assessment(chances | {Measure(f"mean_{name}", labels[name]): result.mean(name) for name in result.amounts})


class MoveChanges(NamedTuple):
    """Each move's comparison by its label, the best under the house rules first, and the measure that ranks them."""

    measure: Measure
    moves: dict[str, Comparison]


def under_the_source(scenario: Scenario) -> Scenario:
    """Return the scenario under the rules as written, without the group's changes."""
    return attrs.evolve(scenario, rulings=type(scenario.rulings)())


def move_changes(scenario: Scenario, goal: Goal) -> Work[MoveChanges]:
    """Compare each move under the source's rules and the group's. Raises ImpossibleError if no move is legal."""
    source = yield from rank(under_the_source(scenario), goal)
    changed = yield from rank(scenario, goal)
    was = {move.label: Assessment(figures) for move, figures in source.options}
    return MoveChanges(
        leading_measure(goal, (option.figures for option in (*source.options, *changed.options))),
        {
            move.label: Comparison(was[move.label], Assessment(now), ())
            for move, now in changed.options
            if move.label in was
        },
    )


def tuning_topics(scenario: Scenario) -> Iterable[tuple[Scenario, Topic[Scenario]]]:
    """Return the topics that help to tune a rule, each with its attack.

    That is the example where this one raises no such topic.
    """
    game = ruleset(scenario.ruleset)
    example = attrs.evolve(read_record(game.scenario, game.example), rulings=scenario.rulings)
    found = {
        topic.key: (attack, topic)
        for attack in (example, scenario)
        for topic in adviser_for(attack).topics(attack)
        if topic.tunes
    }
    return found.values()
