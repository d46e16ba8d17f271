"""The Party page's commands. Its rest and care are moves, which the Fight screen asks about and makes."""

from collections.abc import Sequence
from functools import partial

import attrs
import htpy as h

from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.core.facts import counted
from pyrules.fight import encounters, party
from pyrules.records.kinds import CHARACTER, ENCOUNTER, KEPT
from pyrules.records.store import Records
from pyrules.rulesets import ruleset
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.screens.characters import listing, views
from web.screens.characters.editor import Editor
from web.screens.fight.saved import fight_of, resting_of
from web.ui.form import Form
from web.ui.widgets import button, card, fold, sheet_foot

KEY = "characters"


class CharactersScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editor: Editor | None = None
        #: The id of the character that the editor holds.
        self._open = ""
        self._shows_all, self._query = False, ""

    @property
    def _saved(self) -> Records[BaseCharacter]:
        return self.session.records(CHARACTER)

    def enter(self) -> None:
        self._editor = None

    def reload(self) -> None:
        """A character's sheet stays open, and shows what another tab has made of them."""
        character, sheets = self._saved.get(self._open), self.session.sheets
        if sheets and sheets[0].view == self._sheet and self._editor and character != self._editor.character:
            del sheets[1 if character else 0 :]
        if character is None:
            self._editor = None
        elif self._editor and character != self._editor.character:
            self._editor.show(character)

    def edit(self, name: str, value: object) -> None:
        if name == views.FIND:
            self._query = str(value)
        elif self._editor and (character := self._saved.get(self._open)):
            if character != self._editor.character:
                self._editor.show(character)
            self._editor.edit(name, value)

    def arrange_item(self, form: Form) -> Sequence[str]:
        return self._editor.arrange_item(form) if self._editor else ()

    @command
    def new(self, template: str) -> None:
        shape = ruleset(self.session.game).characters().Character
        character = listing.recruit(self.session, template)
        self.open(self._saved.add(character or (shape() if template == "foe" else shape.new_player())))

    @command
    def open(self, key: str) -> None:
        if character := self._saved.get(key):
            self._open, self._editor = key, Editor(self.session, KEY, character, partial(self._saved.put, key))
            self.session.sheets[:] = [Sheet("Character", self._sheet)]

    @command
    def tend(self, key: str) -> None:
        if character := self._saved.get(key):
            self.session.sheets[:] = [Sheet(character.name or UNNAMED, partial(self._care, key))]

    def _care(self, key: str) -> h.Node:
        rest, character = resting_of(self.session), self._saved.get(key)
        rest.patient = key
        return views.care(rest, key, character) if character else h.p(".note")["They have been deleted."]

    @command
    def show_all(self) -> None:
        self._shows_all = not self._shows_all

    @command
    def enlist(self, key: str) -> None:
        if character := self._saved.get(key):
            fight = fight_of(self.session)
            entry = fight.act(lambda state: party.enlist(fight.rules, state, character, key))
            self.session.close_sheet()
            self.session.notify(f"{entry and entry.facts[0]}.", "Show", "app.show", "fight")

    @command
    def duplicate(self, key: str) -> None:
        if (character := self._saved.get(key)) and key == self._open:
            self.open(self._saved.add(attrs.evolve(character, name=listing.name_of_copy(character.name))))
            self.session.notify("This is the copy.")

    @command
    def delete(self, key: str) -> None:
        if character := self._saved.get(key):
            fight, planned = fight_of(self.session), self.session.records(ENCOUNTER)
            using = {n: it for n, it in planned.all().items() if any(foe.fighter.origin == key for foe in it.foes)}
            for number, each in using.items():
                planned.put(number, encounters.up_to_date(fight.rules, each, {key: character}))
            leaves = " They leave the fight." if party.fighter_of(fight.state(), key) else ""
            stays = f" They stay in {counted(len(using), 'encounter')}." if using else ""
            self._saved.put(key, None)
            self._editor = None
            self.session.close_sheet()
            self.session.offer_undo(f"Deleted {character.name or UNNAMED}.", KEPT)
            self.session.add_to_notice(f"{leaves}{stays}".strip())

    def view(self) -> h.Node:
        session, saved = self.session, self._saved.all()
        rest = resting_of(session)
        if rest.roll:
            from web.screens.fight import FightScreen  # It imports this package's editor.

            session.screen_as("fight", FightScreen).follow_roll()
        if not session.sheets:
            rest.patient = ""
        others = {key: each for key, each in saved.items() if not each.is_in_party}
        starters = listing.headed_rows(session.game, listing.templates(session), "characters.new")
        return h.div(".columns")[
            views.party_card(rest, saved),
            h.div(".stack")[
                views.others_card(session.game, others, self._query, shows_all=self._shows_all),
                card(None, fold("characters-starters", "Start from a copy", starters, opened=not saved)),
            ],
        ]

    def _sheet(self) -> h.Node:
        game, key = ruleset(self.session.game), self._open
        if not self._editor:
            return None
        character, state = self._editor.character, fight_of(self.session).state()
        return [
            self._editor.view(in_fight=False, state=state),
            h.div(".actions")[
                button("Delete", "characters.delete", key, look="danger", symbol="delete"),
                button("Copy", "characters.duplicate", key, symbol="copy"),
                self.session.page == KEY and not character.is_template and button("Tend", "characters.tend", key),
                bool(game.tables) and button("Send", "armoury.send_character", key, symbol="share"),
            ],
            sheet_foot(
                not party.fighter_of(state, key)
                and button("Add to the fight", "characters.enlist", key, symbol="fight"),
                button("Done", "app.close", look="primary"),
            ),
        ]


SCREEN = CharactersScreen
