"""Sharing the attack on screen: its link, a QR code, and a summary for a chat."""

import json

import htpy as h

from pyrules.contracts.ruleset import Scenario
from pyrules.core.differences import differences
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.text import printable, shorten
from pyrules.links import link
from pyrules.rulesets import TITLES
from pyrules.scenario import odds, write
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
        lines = chat_lines(scenario)
        panel: h.Node = [
            _as_link(scenario, self.session.base),
            h.p(".quote.chat")[lines[0], [h.small[line] for line in lines[1:]]],
            copy_button("Copy for chat", "\n".join(lines)),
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


def chat_lines(scenario: Scenario) -> list[str]:
    """Return the attack and its odds in one line, and then a line for each factor that the odds follow from."""
    game = scenario.ruleset
    try:
        result = odds(scenario)
        answer, factors = in_words(game, result), list(result.reasons)
    except ImpossibleError as error:
        answer, factors = f"Impossible. {error.reason}", []
    changes = [f"Changed rule: {each}" for each in differences(type(scenario.rulings)(), scenario.rulings)]
    rules = TITLES[game] + (", with changed rules" if changes else "")
    title = f"{shorten(scenario.name)} ({rules})" if scenario.name else rules
    lines = [f"{title}: {_sides(scenario)} → {answer}", *(f"• {each}" for each in (*factors, *changes))]
    return [printable(line) for line in lines]


def _sides(scenario: Scenario) -> str:
    layout = game_views(scenario.ruleset).attack().layout(scenario)
    weapon = shorten(scenario.weapon.name) or f"A weapon of {layout.weapon.summary}"
    cover = f" in cover ({layout.cover.summary})" if layout.cover.shown and "cover" in write(scenario) else ""
    sides = f"{weapon} ({summary(layout.attacker.summary, layout.manner)}) against {layout.target.summary}{cover}"
    return sides.replace(" · ", ", ")


SCREEN = ShareScreen
