"""The Roll screen: a real roll of the attack that the calculator holds."""

from contextlib import suppress

import htpy as h

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Words
from pyrules.core.records import JsonObject
from web.app.screen import Screen, command
from web.app.session import HOME, Session
from web.contracts.roll import ATTACK
from web.games import game_views
from web.screens.roll.panel import Panel
from web.ui.widgets import button, empty_state, rule_link, switch


class RollScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # By game and slot, each with the scenario that it last saw.
        self._panels: dict[tuple[str, str], tuple[Scenario, Panel]] = {}

    @command
    def kind(self, kind: str) -> None:
        self._save(kind=kind)

    @command
    def step(self, value: str) -> None:
        if scenario := self.session.scenario:
            panel, _ = self._shown(scenario)
            if card := panel.do(value):
                self.session.focus(card)
            self.session.announcement = panel.announcement
            self._save(steps=self._saved_steps() | {self._slot(self._kind(scenario)): panel.progress.saved})

    def view(self) -> h.Node:
        scenario, back = self.session.scenario, button("Change the attack", "app.show", HOME, look="primary")
        if scenario is None:
            return empty_state("warning", "Nothing to roll", "One of the attack's fields needs correcting.", back)
        try:
            panel, follows = self._shown(scenario)
            body: h.Node = [
                follows and h.p(".quote")[f"This attack follows the {follows}. Clear that roll to attack without it."],
                bool(panel.verdict.leads_to) and button("On to the attack", "roll.kind", ATTACK, look="primary"),
                panel.view(),
            ]
        except ImpossibleError as error:
            reason = rule_link(scenario.ruleset, Words(error.reason, error.rule))
            body = empty_state("warning", "Not possible", reason, back)
        labels = {key: kind.label for key, kind in game_views(scenario.ruleset).roll().kinds(scenario).items()}
        return [len(labels) > 1 and switch("Kind of roll", "roll.kind", labels, self._kind(scenario)), body]

    def _kind(self, scenario: Scenario) -> str:
        chosen = str(self._saved().get("kind"))
        return chosen if chosen in game_views(scenario.ruleset).roll().kinds(scenario) else ATTACK

    def _shown(self, scenario: Scenario) -> tuple[Panel, str]:
        """The chosen kind's panel, and the name of any roll that has changed the attack, as a quick reload does."""
        if (chosen := self._kind(scenario)) != ATTACK:
            return self._panel(scenario, chosen), ""
        begun = self._saved_steps().keys() - {self._slot(ATTACK)}
        for key, kind in game_views(scenario.ruleset).roll().kinds(scenario).items():
            with suppress(ImpossibleError):
                if self._slot(key) in begun and (attack := self._panel(scenario, key).verdict.leads_to):
                    return self._panel(attack, ATTACK), kind.label.lower()
        return self._panel(scenario, ATTACK), ""

    def _panel(self, scenario: Scenario, kind: str) -> Panel:
        game, slot = scenario.ruleset, self._slot(kind)
        seen, panel = self._panels.get((game, slot), (None, None))
        if panel is None:
            start = game_views(game).roll().kinds(scenario)[kind].start()
            panel = Panel(game, start, prefix="roll.step", random=self.session.random, may_grow=True)
            panel.progress.resume(self._saved_steps().get(slot))
        if seen != scenario:
            panel.progress.change_attack(scenario, kind)
        self._panels[game, slot] = scenario, panel
        return panel

    def _slot(self, kind: str) -> str:
        """Where a roll is kept. A visitor's leaves the user's own alone."""
        return f"visitor's {kind}" if self.session.visitor else kind

    def _saved(self) -> JsonObject:
        return self.session.store.get(f"app/roll/{self.session.game}", _as_object) or {}

    def _saved_steps(self) -> JsonObject:
        return _as_object(self._saved().get("steps"))

    def _save(self, **changes: object) -> None:
        self.session.store.put(f"app/roll/{self.session.game}", self._saved() | changes)


def _as_object(data: object) -> JsonObject:
    """Take a record of any other shape for none, since a lost roll is not worth a warning."""
    return data if isinstance(data, dict) else {}


SCREEN = RollScreen
