"""How a game arranges the calculator for one scenario."""

from pyrules.contracts.ruleset import Scenario
from web.contracts.attack import Layout
from web.games import game_views


def layout_of(scenario: Scenario) -> Layout:
    return game_views(scenario.ruleset).attack().layout(scenario)
