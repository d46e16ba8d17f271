"""The More menu, and opening a link or a file from it."""

import base64

import htpy as h

from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject
from pyrules.core.text import decode, parse_json
from pyrules.exchange.grid import MAX_BYTES as MAX_SET_BYTES
from pyrules.scenario import MAX_BYTES, read
from web.app.pages import pages_of
from web.app.screen import Fields, Screen, Sheet, command
from web.bundles import require
from web.ui.commands import Command
from web.ui.controls import Control, text_field
from web.ui.widgets import command_form, file_button, list_button

_ENTRIES: dict[str, tuple[str, str, Command, str, str]] = {
    "armoury": ("Armoury", "Your table's own gear, typed or imported", "app.show", "armoury", "weapon"),
    "encounters": ("Encounters", "Prepared fights, and finished ones", "app.show", "encounters", "fight"),
    "house": ("House rules", "Your table's switches, numbers and spends", "app.show", "house", "switches"),
    "paste": ("Open a link or file", "Whatever someone sent you", "menu.paste", "", "link"),
    "backup": ("Your data", "Back up, or restore", "app.show", "backup", "download"),
    "earlier": ("Your earlier attack", "From before you started from another", "menu.earlier", "", "undo"),
}


class MenuScreen(Screen):
    _link_error = ""

    @command
    def open(self) -> None:
        self.session.open_sheet(Sheet("More", self._entries))

    def _entries(self) -> h.Node:
        game, earlier = self.session.game, self.session.calculator.earlier
        offered = {*pages_of(game), "paste", earlier and "earlier"}
        return h.div(".list")[(list_button(*entry) for key, entry in _ENTRIES.items() if key in offered)]

    @command
    def earlier(self) -> None:
        if scenario := self.session.calculator.earlier:
            self.session.visit(scenario, "This is your earlier attack.")

    @command
    def paste(self) -> None:
        self._link_error = ""
        self.session.open_sheet(Sheet("Open a link or file", self._paste))
        self.session.focus("menu-link")

    def _paste(self) -> h.Node:
        return command_form("menu.follow", class_="stack")[
            text_field(Control("menu", "link", "Link", error=self._link_error), "", placeholder="Paste it here"),
            h.button(".button.primary")["Open"],
            file_button("Choose a file", "menu.upload", ".json,application/json", MAX_SET_BYTES),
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
        else:
            from web.screens.armoury import ArmouryScreen  # The menu opens without it.

            self.session.show("armoury")
            armoury = self.session.screen_as("armoury", ArmouryScreen)
            armoury.bring()
            armoury.upload(file)


def _attack_in(content: bytes) -> JsonObject | None:
    try:
        data = parse_json(decode(content)) if len(content) <= MAX_BYTES else None
    except MalformedError:
        return None
    return data if isinstance(data, dict) and data.keys() & {"attacker", "weapon", "target", "attack"} else None


SCREEN = MenuScreen
