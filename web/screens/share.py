"""Sharing the attack on screen: its link, a QR code, a summary for a chat, and a frame for a web page."""

import json

from pyrules.contracts.ruleset import Scenario
from pyrules.core.differences import differences
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.records import Record
from pyrules.core.text import printable, shorten
from pyrules.links import link, title_of
from pyrules.scenario import odds, write
from web.app.screen import Screen, Sheet, command
from web.app.session import ATTACK_PAGES
from web.games import game_views
from web.ui import html as h
from web.ui.odds import in_words
from web.ui.phrases import summary
from web.ui.sharing import link_panel
from web.ui.widgets import button, copy_button, verbatim_copy_button

EMBED_PAGE = "embed.html"


class ShareScreen(Screen):
    @command
    def open(self) -> None:
        if self.session.page not in ATTACK_PAGES and self.session.current().attack() is None:
            self.site()  # A fight in which no attack is being made.
            return
        scenario = self._attack()
        lines = _chat_lines(scenario, self.session.title, self.session.calculator.usual_rulings(scenario.ruleset))
        panel: h.Node = [
            _as_link(scenario, self.session.base),
            h.p(".quote.chat")[lines[0], [h.small[line] for line in lines[1:]]],
            copy_button("Copy for chat", "\n".join(lines)),
        ]
        self.session.open_sheet(Sheet("Share this attack", lambda: panel))

    @command
    def site(self) -> None:
        """Offer the site's own address, from a page that has nothing else to share."""
        panel = link_panel(self.session.base)
        self.session.open_sheet(Sheet("Share this site", lambda: panel))

    @command
    def embed(self) -> None:
        """Preview the attack as a frame for a web page, and offer its code."""
        scenario = self._attack()
        address, title = link(scenario, self.session.base + EMBED_PAGE), title_of(scenario)
        size = {"width": "360", "height": "320", "style": "max-width: 100%; border: 0"}
        code = str(h.iframe(src=address, title=title, **size, loading="lazy"))
        panel: h.Node = [
            h.iframe(".embed-preview", src=address, title=title),
            verbatim_copy_button("Copy the code", code, "primary"),
            h.p(".quote.embed-code", tabindex="0")[code],
            h.p(".note")["Paste it into your page's HTML. It loads the calculator only when a reader tries it."],
        ]
        self.session.open_sheet(Sheet("Embed this attack", lambda: panel))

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
        return [link_panel(link(scenario, base)), button("Embed in a web page", "share.embed", symbol="code")]
    except MalformedError as error:
        return [
            h.p[f"{error} Send it as a file, which opens with More › Open a link or file."],
            button("Save as a file", "share.download", look="primary", symbol="download"),
        ]


def _chat_lines(scenario: Scenario, rules: str, usual: Record) -> list[str]:
    """Return the attack and its odds in one line, and then each factor, and each change to the `usual` rulings."""
    game = scenario.ruleset
    try:
        result = odds(scenario)
        answer, factors = in_words(game, result), list(result.reasons)
    except ImpossibleError as error:
        answer, factors = f"Impossible. {error.reason}", []
    changes = [f"Changed rule: {each}" for each in differences(usual, scenario.rulings)]
    rules += ", with changed rules" if changes else ""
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
