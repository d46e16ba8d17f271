"""The ranking of a turn's moves, and the sentence that leads it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pyrules.common.advice import best_first, worth_quoting
from pyrules.contracts.adviser import AdvisedMove, Adviser, Goal, Measure, Option, Question
from pyrules.contracts.characters import Talented
from pyrules.contracts.ruleset import Scenario
from pyrules.core.differences import differences
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.records import fields_of
from pyrules.core.text import fold, quote, suggest
from pyrules.core.work import Work, finish, map_in_steps
from pyrules.rulesets import ruleset

_LONG_SHOT = Fraction(1, 100)


class Ranking(NamedTuple):
    """A turn's legal moves, in order of how well they serve a goal."""

    scenario: Scenario
    goal: Goal
    # Best first, and never empty.
    options: Sequence[Option[Scenario]]
    # The plan for successes that the goal called for, if it is not the one that was asked about.
    plan: str = ""

    @property
    def question(self) -> Question[Scenario]:
        """What the advice topics are asked about this ranking."""
        return Question(self.scenario, self.goal, self.options[0])

    @property
    def headline(self) -> str:
        """The sentence that names the best move."""
        if not self._measures:
            return "None of these moves can harm the target."
        return f"Your {'only' if len(self.options) == 1 else 'best'} move is {self.options[0].move.label.lower()}."

    @property
    def grounds(self) -> str:
        """The sentence on what the best move does. A chance under 1% is followed by the next measure."""
        if not (measures := self._measures):
            return ""
        figures, wanted = self.options[0].figures, self.goal.order[0]
        is_long_shot = measures[0].is_chance and figures[measures[0]] < _LONG_SHOT
        quoted = measures[:2] if is_long_shot else measures[:1]
        claims = " and ".join(measure.claimed(figures[measure]) for measure in quoted)
        shortfall = "" if measures[0] is wanted else f", though none of these moves can {wanted.aim}"
        advice = f" {self.plan}." if self.plan else ""
        return f"It {claims}{shortfall}.{advice}"

    @property
    def sentence(self) -> str:
        """The headline and its grounds together."""
        return f"{self.headline} {self.grounds}".rstrip()

    @property
    def _measures(self) -> list[Measure]:
        return worth_quoting(self.goal, (option.figures for option in self.options))


def adviser_for(scenario: Scenario) -> Adviser[Scenario]:
    """Return the adviser of the scenario's game."""
    return ruleset(scenario.ruleset).advice()


def assumptions(scenario: Scenario) -> Iterator[str]:
    """Yield what the ranking takes for granted: the game's own points, each side's talents, and any changed rule."""
    yield from adviser_for(scenario).assumptions(scenario)
    for whose, fighter in (("attacker's", scenario.attacker), ("target's", scenario.target)):
        if isinstance(fighter, Talented):
            kind = fields_of(type(fighter))["talents"].kind.label.lower()
            if on := [f"{each.name or 'unnamed'} ({each.sentence})" for each in fighter.talents if not each.off]:
                yield f"The {whose} {kind} count wherever they apply: {'; '.join(on)}."
            if off := [each.name or each.sentence for each in fighter.talents if each.off]:
                yield f"The {whose} {kind} that are off do not count: {'; '.join(off)}."
    if changes := list(differences(type(scenario.rulings)(), scenario.rulings)):
        yield f"These rules differ from the source's. {'. '.join(map(str, changes))}."


def goal_named(scenario: Scenario, name: str | None) -> Goal:
    """Return the goal of that name, or the game's default for no name."""
    goals = {goal.key: goal for goal in adviser_for(scenario).goals(scenario)}
    if name is None:
        return next(iter(goals.values()))
    if fold(name) not in goals:
        raise MalformedError(f"this attack cannot be ranked by {quote(name)}; {suggest(name, goals)}")
    return goals[fold(name)]


def rank(scenario: Scenario, goal: Goal) -> Work[Ranking]:
    """Rank the legal moves by the goal, under a plan that can serve it. Raises ImpossibleError if there is none."""
    adviser = adviser_for(scenario)
    if plan := adviser.better_plan(scenario, goal):
        scenario = plan.attacks[0]
    options = yield from map_in_steps(adviser.assess, adviser.moves(scenario))
    return Ranking(scenario, goal, best_first(options, goal), plan.label if plan else "")


@lru_cache(maxsize=16)
def best_move(scenario: Scenario) -> AdvisedMove[Scenario] | None:
    """Return the move that ranks first by the default goal. None if no move is legal, or none can do harm."""
    try:
        ranking = finish(rank(scenario, goal_named(scenario, None)))
    except ImpossibleError:
        return None
    return ranking.options[0].move if ranking.grounds else None
