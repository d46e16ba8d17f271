"""Saved characters: made, edited and kept for any fight."""

from collections.abc import Iterator
from functools import partial

import htpy as h

from pyrules.core.facts import counted
from pyrules.encounter import party
from pyrules.encounter.party import UNNAMED
from pyrules.encounter.stored import CHARACTERS
from pyrules.rulesets import TITLES, ruleset
from web.app.characters import SavedCharacters, characters_of
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.app.store import Store
from web.screens.characters import listing
from web.screens.characters.editor import Editor
from web.screens.fight.saved import fight_of
from web.ui.widgets import button, card, sheet_foot

KEY = "characters"


class CharactersScreen(Screen):
    records = (CHARACTERS,)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editor: Editor | None = None
        #: The id of the character that the editor holds.
        self._open = ""

    @property
    def _saved(self) -> SavedCharacters:
        return characters_of(self.session.store, self.session.game)

    def reload(self) -> None:
        """An open sheet stays open, and shows what another tab has made of its character."""
        character = self._saved.all().get(self._open)
        if self._editor and character != self._editor.character and self.session.page == KEY:
            del self.session.sheets[1 if character else 0 :]
        if character is None:
            self._editor = None
        elif self._editor and character != self._editor.character:
            self._editor.show(character)

    def edit(self, name: str, value: object) -> None:
        if self._editor:
            self._editor.edit(name, value)

    @command
    def new(self, template: str) -> None:
        shape = ruleset(self.session.game).characters().Character
        character = listing.find(listing.templates(self.session), template)
        self.open(self._saved.add(character or shape.new_player()))

    @command
    def open(self, key: str) -> None:
        if character := self._saved.all().get(key):
            self._open, self._editor = key, Editor(self.session, KEY, character, partial(self._saved.put, key))
            self.session.sheets.clear()
            self.session.open_sheet(Sheet("Character", partial(self._sheet, self._editor, key)))

    @command
    def item(self, value: str) -> None:
        if self._editor:
            self._editor.item(value)

    @command
    def enlist(self, key: str) -> None:
        if character := self._saved.all().get(key):
            fight = fight_of(self.session)
            fight.act(lambda table: party.enlist(fight.rules, table, character, key))
            self.session.close_sheet()
            self.session.notify(f"{character.name or UNNAMED} joins the fight.", "Show", "app.show", "fight")

    @command
    def delete(self, key: str) -> None:
        if character := self._saved.all().get(key):
            self._saved.put(key, None)
            self._editor = None
            self.session.close_sheet()
            undo = partial(self._saved.put, key, character)
            self.session.offer_undo(f"Deleted {character.name or UNNAMED}.", undo)

    def view(self) -> h.Node:
        game, saved = self.session.game, self._saved.all()
        return [
            card(
                f"{TITLES[game]} characters",
                listing.rows(game, saved, "characters.open")
                if saved
                else h.p(".note")["Keep your party and their foes here, ready for any fight."],
                button("New character", "characters.new", look="primary", symbol="add"),
            ),
            card("Start from a copy", listing.headed_rows(game, listing.templates(self.session), "characters.new")),
        ]

    def _sheet(self, editor: Editor, key: str) -> h.Node:
        game = ruleset(self.session.game)
        return [
            editor.view(in_fight=False),
            h.div(".actions")[
                button("Delete", "characters.delete", key, look="danger", symbol="delete"),
                bool(game.tables) and button("Send", "armoury.send_character", key, symbol="share"),
            ],
            sheet_foot(
                bool(game.fight) and button("Add to the fight", "characters.enlist", key, symbol="fight"),
                button("Done", "app.close", look="primary"),
            ),
        ]


def inventory(store: Store) -> Iterator[str]:
    for game, title in TITLES.items():
        if saved := characters_of(store, game).all():
            yield f"{title}: {counted(len(saved), 'character')}"


SCREEN = CharactersScreen
