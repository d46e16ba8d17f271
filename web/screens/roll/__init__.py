"""The Roll screen: a real roll of the attack that the calculator holds."""

import htpy as h

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Words
from web.app.screen import Screen, command
from web.app.session import HOME, Session
from web.contracts.roll import ATTACK
from web.screens.roll.panel import Panel, game_views
from web.ui.widgets import button, empty_state, rule_link, switch


class RollScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._kind = ATTACK
        # By game and kind of roll, each with the scenario that it last saw.
        self._panels: dict[tuple[str, str], tuple[Scenario, Panel]] = {}

    @command
    def kind(self, kind: str) -> None:
        self._kind = kind

    @command
    def step(self, value: str) -> None:
        if scenario := self.session.scenario:
            panel = self._panel(scenario)
            panel.do(value)
            self.session.announcement = panel.announcement

    def view(self) -> h.Node:
        scenario, back = self.session.scenario, button("Change the attack", "app.show", HOME, look="primary")
        if scenario is None:
            return empty_state("warning", "Nothing to roll", "One of the attack's fields needs correcting.", back)
        try:
            body = self._panel(scenario).view()
        except ImpossibleError as error:
            reason = rule_link(scenario.ruleset, Words(error.reason, error.rule))
            body = empty_state("warning", "Not possible", reason, back)
        labels = {key: kind.label for key, kind in game_views(scenario.ruleset).kinds(scenario).items()}
        return [len(labels) > 1 and switch("Kind of roll", "roll.kind", labels, self._kind), body]

    def _panel(self, scenario: Scenario) -> Panel:
        game = scenario.ruleset
        kinds = game_views(game).kinds(scenario)
        self._kind = kind = self._kind if self._kind in kinds else ATTACK
        start = kinds[kind].start
        seen, panel = self._panels.get((game, kind), (None, None))
        if panel is None:
            panel = Panel(game, start(), prefix="roll.step", random=self.session.random, may_grow=True)
        elif seen != scenario:
            panel.change_attack(scenario, start())
        self._panels[game, kind] = scenario, panel
        return panel


SCREEN = RollScreen
