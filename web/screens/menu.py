"""The More menu, with the sheets for the rulings and for pasting a link."""

import htpy as h

from pyrules.core.errors import MalformedError
from pyrules.core.records import fields_of
from pyrules.rulesets import TITLES
from web.app.calculator import RULINGS
from web.app.pages import pages_of
from web.app.screen import Fields, Screen, Sheet, command
from web.games import game_views
from web.ui.commands import Command
from web.ui.controls import Control, text_field
from web.ui.draft import Draft
from web.ui.widgets import command_form, list_button

_ENTRIES: dict[str, tuple[str, str, Command, str, str]] = {
    "rules": ("Rules", "In full, and searchable", "app.show", "rules", "book"),
    "armoury": ("Armoury", "Your table's own gear, typed or imported", "app.show", "armoury", "weapon"),
    "characters": ("Characters", "The party and its enemies", "app.show", "characters", "person"),
    "rulings": ("Rulings", "Where tables read the rules differently", "menu.rulings", "", "switches"),
    "paste": ("Open a link", "Paste one that someone sent you", "menu.paste", "", "link"),
    "backup": ("Your data", "Back up, or restore", "app.show", "backup", "download"),
    "earlier": ("Your earlier attack", "From before you kept another", "menu.earlier", "", "undo"),
}


class MenuScreen(Screen):
    _link_error = ""

    @command
    def open(self) -> None:
        self.session.open_sheet(Sheet("More", self._entries))

    def _entries(self) -> h.Node:
        game, earlier = self.session.game, self.session.calculator.earlier
        offered = {*pages_of(game), "paste", self._switches(game) and "rulings", earlier and "earlier"}
        return h.div(".list")[(list_button(*entry) for key, entry in _ENTRIES.items() if key in offered)]

    def _switches(self, game: str) -> tuple[str, ...]:
        return tuple(key for key in fields_of(type(self.session.calculator.rulings(game))) if key != "name")

    @command
    def earlier(self) -> None:
        if scenario := self.session.calculator.earlier:
            self.session.visit(scenario, "This is your earlier attack.")

    @command
    def rulings(self) -> None:
        self.session.open_sheet(Sheet("Rulings", self._rulings))

    def edit(self, name: str, value: object) -> None:
        calculator, visitor = self.session.calculator, self.session.visitor
        if visitor and f"{RULINGS}.{name}" in visitor.draft.slots:
            visitor.draft.set(f"{RULINGS}.{name}", value)
            return
        for game in TITLES:
            if name in self._switches(game):
                calculator.set_ruling(game, name, value)

    def _rulings(self) -> h.Node:
        note = h.p(".note")["This device remembers your table's rulings, and your links carry them."]
        return h.form(".stack", data_edit="menu")[map(self._rulings_of, filter(self._switches, TITLES)), note]

    def _rulings_of(self, game: str) -> h.Node:
        draft, note = Draft.of(self.session.calculator.rulings(game)), None
        if (visitor := self.session.visitor) and visitor.game == game:
            draft = Draft(draft.type, visitor.draft.value(RULINGS))
            note = h.p(".quote")["These belong to the attack on screen alone. Your table's own are unchanged."]
        form = self.session.form("menu", draft, game)
        form.labels = game_views(game).attack().LABELS
        return [h.h3[TITLES[game]], note, form.fields(*self._switches(game))]

    @command
    def paste(self) -> None:
        self._link_error = ""
        self.session.open_sheet(Sheet("Open a link", self._paste))
        self.session.focus("menu-link")

    def _paste(self) -> h.Node:
        return command_form("menu.follow", class_="stack")[
            text_field(Control("menu", "link", "Link", error=self._link_error), "", placeholder="Paste it here"),
            h.button(".button.primary")["Open"],
        ]

    @command
    def follow(self, _: str, fields: Fields) -> None:
        try:
            self.session.open_link(fields["link"])
        except MalformedError as error:
            self._link_error = str(error)


SCREEN = MenuScreen
