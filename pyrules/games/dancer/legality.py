"""The attacks that Dancer forbids."""

from pyrules.games.dancer.model.scenario import DancerScenario
from pyrules.games.dancer.rules import actions, autofire, cover, defence, grappling, ranges

# Of several objections, the first is the one given.
_CHECKS = grappling.check, actions.check, autofire.check, defence.check, ranges.check, cover.check


def check(scenario: DancerScenario) -> None:
    """Raise ImpossibleError if a rule forbids the attack."""
    for rule in (*_CHECKS, autofire.check_stress):
        rule(scenario)
