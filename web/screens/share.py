"""Sharing the attack on screen: its link, a QR code, and one line for a chat."""

import json

import htpy as h

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.text import shorten
from pyrules.links import link
from pyrules.rulesets import TITLES
from pyrules.scenario import odds, write
from web.app.calculator import RULINGS
from web.app.screen import Screen, Sheet, command
from web.games import game_views
from web.screens.attack.answer import in_words
from web.ui.phrases import summary
from web.ui.sharing import link_panel
from web.ui.widgets import button, copy_button


class ShareScreen(Screen):
    @command
    def open(self) -> None:
        scenario = self._attack()
        line = chat_line(scenario)
        panel: h.Node = [
            _as_link(scenario, self.session.base),
            h.p(".quote")[line],
            copy_button("Copy this line", line),
        ]
        self.session.open_sheet(Sheet("Share this attack", lambda: panel))

    @command
    def download(self) -> None:
        text = json.dumps(write(self._attack()), indent=2, ensure_ascii=False)
        self.session.download("pyrules-attack.json", "application/json", text)

    def _attack(self) -> Scenario:
        if scenario := self.session.current().attack():
            return scenario
        raise PyrulesError("Correct the marked value first: then the attack can be shared.")


def _as_link(scenario: Scenario, base: str) -> h.Node:
    try:
        return link_panel(link(scenario, base))
    except MalformedError as error:
        return [
            h.p[f"{error} Send it as a file, which opens with More › Open a link or file."],
            button("Save as a file", "share.download", look="primary", symbol="download"),
        ]


def chat_line(scenario: Scenario) -> str:
    game = scenario.ruleset
    layout = game_views(game).attack().layout(scenario)
    try:
        answer = in_words(game, odds(scenario))
    except ImpossibleError as error:
        answer = f"Impossible. {error.reason}"
    data = write(scenario)
    weapon = shorten(data.get("weapon", {}).get("name", "")) or f"A weapon of {layout.weapon.summary}"
    cover = f" in cover ({layout.cover.summary})" if layout.cover.shown and "cover" in data else ""
    sides = f"{weapon} ({summary(layout.attacker.summary, layout.manner)}) against {layout.target.summary}{cover}"
    rules = TITLES[game] + (", with changed rules" if RULINGS in data else "")
    title = f"{shorten(scenario.name)} ({rules})" if scenario.name else rules
    return " ".join(f"{title}: {sides.replace(' · ', ', ')} → {answer}".split())


SCREEN = ShareScreen
