"""The More menu, and opening a link or a file from it."""

import base64
from itertools import islice

import htpy as h

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject
from pyrules.core.text import decode, parse_json
from pyrules.exchange.backups import MAX_BYTES as MAX_BACKUP_BYTES
from pyrules.exchange.backups import is_backup
from pyrules.scenario import MAX_BYTES, read
from web.app.pages import pages_of
from web.app.screen import Fields, Screen, Sheet, command
from web.app.session import HOME
from web.bundles import require
from web.ui.commands import Command
from web.ui.controls import Control, text_field
from web.ui.widgets import command_form, file_button, list_button

#: The rest are under Your data.
_MAX_EARLIER = 3
_ENTRIES: dict[str, tuple[str, str, Command, str, str]] = {
    "armoury": ("Armoury", "Your table's own gear, typed or imported", "app.show", "armoury", "weapon"),
    "encounters": ("Encounters", "Prepared fights, and finished ones", "app.show", "encounters", "fight"),
    "house": ("House rules", "Your table's switches, numbers and spends", "app.show", "house", "switches"),
    "paste": ("Open a link or file", "Whatever someone sent you", "menu.paste", "", "link"),
    "backup": ("Your data", "Back up, or restore", "app.show", "backup", "download"),
}


class MenuScreen(Screen):
    _link_error = ""

    @command
    def open(self) -> None:
        self.session.open_sheet(Sheet("More", self._entries))

    def _entries(self) -> h.Node:
        offered = {*pages_of(self.session.game), "paste"}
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

    @command
    def paste(self) -> None:
        self._link_error = ""
        self.session.open_sheet(Sheet("Open a link or file", self._paste))
        self.session.focus("menu-link")

    def _paste(self) -> h.Node:
        return command_form("menu.follow", class_="stack")[
            text_field(Control("menu", "link", "Link", error=self._link_error), "", placeholder="Paste it here"),
            h.button(".button.primary")["Open"],
            file_button("Choose a file", "menu.upload", ".json,application/json", MAX_BACKUP_BYTES),
        ]

    @command
    def follow(self, _: str, fields: Fields) -> None:
        try:
            self.session.open_link(fields["link"])
        except MalformedError as error:
            self._link_error = str(error)

    @command
    def upload(self, file: JsonObject) -> None:
        """Open an attack. Whatever else was sent is for the armoury, which previews it or says what is wrong."""
        require("text")
        if attack := _attack_in(base64.b64decode(file["base64"] or "")):
            self.session.visit(read(attack), "This attack came from a file.")
        elif _is_backup(file):
            self.session.show("backup")
            self.session.screen("backup").run("choose", file, {})
        else:
            from web.screens.armoury import ArmouryScreen  # The menu opens without it.

            self.session.show("armoury")
            armoury = self.session.screen_as("armoury", ArmouryScreen)
            armoury.bring()
            armoury.upload(file)


def _in_brief(scenario: Scenario) -> str:
    names = scenario.name, scenario.attacker.name, scenario.weapon.name, scenario.target.name
    return " · ".join(filter(None, names)) or "With no names"


def _is_backup(file: JsonObject) -> bool:
    try:
        return is_backup(parse_json(decode(base64.b64decode(file["base64"] or ""))))
    except MalformedError:
        return False


def _attack_in(content: bytes) -> JsonObject | None:
    try:
        data = parse_json(decode(content)) if len(content) <= MAX_BYTES else None
    except MalformedError:
        return None
    return data if isinstance(data, dict) and data.keys() & {"attacker", "weapon", "target", "attack"} else None


SCREEN = MenuScreen
