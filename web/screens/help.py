"""A short guide: what the page is, and where things are."""

from pyrules.rulesets import BASE_GAMES, TITLES
from web.app.pages import pages_of
from web.app.screen import Screen, Sheet, command
from web.ui import html as h
from web.ui.widgets import list_button

#: By page: what a visitor wants, how the page serves that, and its icon.
_WAYS_IN = {
    "attack": ("See the odds of an attack", "Change anything in the example, or tap Quick setup", "attack"),
    "roll": ("Roll dice", "The attack or any skill, with the page's dice or your own", "roll"),
    "me": ("Play your character", "Your sheet, with its rolls. Open your GM's link to get it", "sheet"),
    "characters": ("Set up the party", "Type or import the characters, and send them to the players", "person"),
    "fight": ("Run a fight", "Turns, wounds and ammunition are tracked, and anything can be undone", "fight"),
    "rules": ("Look up a rule", "Or change one to suit your table", "book"),
}


class HelpScreen(Screen):
    @command
    def open(self) -> None:
        self.session.open_sheet(Sheet("Help", self._guide))

    def _guide(self) -> h.Node:
        offered = [key for key in BASE_GAMES if key in self.session.calculator.games]
        games = " and ".join(f"{BASE_GAMES[key]} (the {TITLES[key]} house rules)" for key in offered)
        choose = len(offered) > 1 and " Pick your game at the top of the page."
        ways = [
            list_button(wish, how, "app.show", page, symbol)
            for page, (wish, how, symbol) in _WAYS_IN.items()
            if page in pages_of(self.session.game)
        ]
        return [
            h.p[f"pyrules works out exact odds and rolls dice for {games}.", choose],
            h.div(".list")[ways],
            h.p(".note")[
                "There is no account. Your work is saved in this browser, and the page works offline after one visit. "
                "To keep a copy, go to More, then Your data."
            ],
        ]


SCREEN = HelpScreen
