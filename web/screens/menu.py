"""The More menu."""

from itertools import islice

from pyrules.contracts.ruleset import Scenario
from web.app.pages import pages_of
from web.app.screen import Screen, Sheet, command
from web.app.session import HOME
from web.ui import html as h
from web.ui.commands import Command
from web.ui.phrases import summary
from web.ui.widgets import list_button

#: The rest are under Your data.
_MAX_EARLIER = 3
_ENTRIES: dict[str, tuple[str, str, Command, str, str]] = {
    "table": ("Live table", "Players on their own phones, or a television", "table.show", "", "person"),
    "armoury": ("Armoury", "Your table's own gear, typed or imported", "app.show", "armoury", "weapon"),
    "encounters": ("Encounters", "Prepared fights, and finished ones", "app.show", "encounters", "fight"),
    "house": ("House rules", "Your table's switches, numbers and spends", "app.show", "house", "switches"),
    "paste": ("Open a link or file", "Whatever someone sent you", "exchange.open", "", "link"),
    "printing": ("Print", "A cheat sheet, cards, or all the rules", "app.show", "printing", "print"),
    "publish": ("Publish your version", "A site of your own, with your rules", "app.show", "publish", "globe"),
    "help": ("Help", "What this is, and where things are", "help.open", "", "help"),
    "backup": ("Your data", "Back up, or restore", "app.show", "backup", "download"),
}


class MenuScreen(Screen):
    @command
    def open(self) -> None:
        self.session.open_sheet(Sheet("More", self._entries))

    def _entries(self) -> h.Node:
        offered = {*pages_of(self.session.game), "paste", "help"}
        earlier = [
            list_button("Restore your previous attack", _in_brief(scenario), "menu.earlier", key, "undo")
            for key, scenario in islice(self.session.calculator.earlier().items(), _MAX_EARLIER)
        ]
        return h.div(".list")[(list_button(*entry) for key, entry in _ENTRIES.items() if key in offered), earlier]

    @command
    def earlier(self, key: str) -> None:
        if scenario := self.session.calculator.earlier().get(key):
            self.session.make_own(scenario, "This is your previous attack again.")
            self.session.show(HOME)


def _in_brief(scenario: Scenario) -> str:
    names = scenario.name, scenario.attacker.name, scenario.weapon.name, scenario.target.name
    return summary(*names) or "With no names"


SCREEN = MenuScreen
