"""The Encounters page's commands: preparing fights, starting one with the party, and reading finished ones."""

from collections.abc import Sequence
from functools import partial

import attrs
import htpy as h

from pyrules.common.characters import recast
from pyrules.contracts.fight import BaseState
from pyrules.contracts.saved import Encounter
from pyrules.core.errors import ImpossibleError
from pyrules.fight import encounters, turns
from pyrules.records.kinds import CHARACTER, ENCOUNTER, FINISHED, KEPT
from pyrules.records.store import Records
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.screens.characters import listing
from web.screens.encounters import views
from web.screens.encounters.preparing import KEY, Preparing
from web.screens.fight.saved import fight_of
from web.ui.form import Form


class EncountersScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._open: Preparing | None = None
        #: The lists that are shown whole.
        self._whole: set[str] = set()

    @property
    def _saved(self) -> Records[Encounter]:
        return self.session.records(ENCOUNTER)

    def enter(self) -> None:
        self._open = None

    def reload(self) -> None:
        """An encounter's sheet stays open, and shows what another tab has made of it."""
        if self._open and self._open.is_current:
            return
        stale, self._open = self._open, None
        if stale and any(sheet.view == stale.view for sheet in self.session.sheets):
            self.session.sheets.clear()
            self.open(stale.key)

    def edit(self, name: str, value: object) -> None:
        if self._open:
            self._open.edit(name, value)

    def arrange_item(self, form: Form) -> Sequence[str]:
        return self._open.editor.arrange_item(form) if self._open and self._open.editor else ()

    @command
    def show_all(self, which: str) -> None:
        self._whole ^= {which}

    @command
    def new(self) -> None:
        taken = {each.name for each in self._saved.all().values()}
        name = next(name for n in range(1, len(taken) + 2) if (name := f"Encounter {n}") not in taken)
        self.open(self._saved.add(ENCOUNTER.type_in(self.session.game)(name=name)))

    @command
    def open(self, key: str) -> None:
        if found := self._saved.get(key):
            self._open = Preparing(self.session, key, found)
            self.session.sheets[:] = [Sheet("Encounter", self._open.view)]

    @command
    def duplicate(self, key: str) -> None:
        if (found := self._saved.get(key)) and self._open and self._open.key == key:
            self.open(self._saved.add(attrs.evolve(found, name=listing.name_of_copy(found.name))))
            self.session.notify("This is the copy.")

    @command
    def delete(self, key: str) -> None:
        if found := self._saved.get(key):
            self._saved.put(key, None)
            self._open = None
            self.session.sheets.clear()
            self.session.offer_undo(f"Deleted {views.title(found)}.", KEPT)

    # Its foes.

    @command
    def recruit(self) -> None:
        if self._open:
            self._open.offer_foes()

    @command
    def add(self, value: str) -> None:
        if self._open and (character := listing.recruit(self.session, value)):
            self._open.add(recast(character, fight_of(self.session).rules.fighter, origin=listing.saved_id(value)))

    @command
    def foe(self, place: str) -> None:
        if self._open:
            self._open.open_foe(int(place))

    @command
    def remove(self) -> None:
        if self._open:
            self._open.remove_foe()

    # Running it.

    @command
    def start(self, key: str) -> None:
        if (found := self._saved.get(key)) and (number := fight_of(self.session).encounter.scene.round):
            self.session.sheets[1:] = [Sheet("A fight is going on", partial(views.interrupting, key, found, number))]
        else:
            self.take_over(key)

    @command
    def take_over(self, key: str) -> None:
        """Lay an encounter out, first ending any fight that is going on."""
        fight, found = fight_of(self.session), self._saved.get(key)
        saved = self.session.records(CHARACTER)
        self.session.screen("fight")
        if not found or self.session.page != KEY:  # A late tap finds the page gone.
            return
        if not found.foes:
            raise ImpossibleError("Add a foe first.")

        def lay_out(state: BaseState) -> None:
            encounters.lay_out(fight.rules, state, self._saved.all()[key], saved.all())

        self._saved.put(
            key, encounters.with_sheet_ids(encounters.up_to_date(fight.rules, found, saved.all()), saved.all())
        )
        if fight.encounter.scene.round:
            fight.act(partial(turns.finish, fight.rules))
        replaces = any(not each.is_in_party for each in fight.encounter.fighters.values())
        fight.act(lay_out)
        self.session.show("fight")
        if replaces:
            self.session.notify("Its foes replace those who were lined up.", "Undo", "fight.undo")

    @command
    def notes(self) -> None:
        """Show the notes of the encounter that is being fought."""
        name = fight_of(self.session).encounter.scene.name
        notes = "\n\n".join(each.notes for each in self._saved.all().values() if each.name == name)
        self.session.sheets[:] = [Sheet(name or "Notes", lambda: h.p(".written")[notes or "It has no notes."])]

    # Finished fights.

    @command
    def read(self, key: str) -> None:
        if fight := self.session.records(FINISHED).get(key):
            again = next((key for key, each in self._saved.all().items() if each.name == fight.name), "")
            self.session.sheets[:] = [Sheet(views.title(fight), partial(views.finished_fight, key, fight, again))]

    @command
    def forget(self, key: str) -> None:
        saved = self.session.records(FINISHED)
        if fight := saved.get(key):
            saved.put(key, None)
            self.session.sheets.clear()
            self.session.offer_undo(f"Deleted the log of {views.title(fight)}.", KEPT)

    def view(self) -> h.Node:
        return h.div(".columns")[
            views.prepared_card(
                self._saved.all(), self.session.records(CHARACTER), shows_all="prepared" in self._whole
            ),
            views.finished_card(self.session.records(FINISHED).all(), shows_all="finished" in self._whole),
        ]


SCREEN = EncountersScreen
