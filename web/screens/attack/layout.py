"""How a game arranges the calculator for one scenario. Whatever it does not put in view is folded away."""

from pyrules.contracts.ruleset import Scenario
from web.contracts.attack import Layout
from web.games import views


def layout_of(scenario: Scenario) -> Layout:
    layout: Layout = views(scenario.ruleset, "attack").layout(scenario)
    return layout
