"""Characters joining the fight, and fighters being saved as characters."""

from collections.abc import Mapping
from typing import Annotated

import attrs
import htpy as h

from pyrules.common.characters import recast
from pyrules.contracts.characters import Persona
from pyrules.contracts.fight import MAX_FIGHTERS, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Whole
from pyrules.core.records import Record, read_record, write_record
from pyrules.encounter import roster
from web.screens.characters import listing
from web.screens.characters.saved import Saved
from web.screens.fight.saved import SavedFight
from web.ui.nested import NestedDraft
from web.ui.widgets import button

NEWEST_NAMED = 2


@attrs.frozen(kw_only=True)
class Batch(Record):
    copies: Annotated[int, Whole("How many", low=1, high=MAX_FIGHTERS)] = 1


class AddingSheet:
    """Offers characters to add, several copies at a time."""

    def __init__(self, fight: SavedFight) -> None:
        self._fight, self._session = fight, fight.session
        self.batch = NestedDraft.holding("batch", Batch())

    def _offered(self) -> dict[str, Mapping[str, Persona]]:
        saved = {f"saved {key}": each for key, each in Saved(self._session.store, self._fight.game).all().items()}
        return {"Your characters": saved, **listing.templates(self._session)}

    def add(self, value: str) -> None:
        rules, scenario = self._fight.rules, self._session.scenario
        character, batch = listing.find(self._offered(), value), self.batch.inner
        if batch is None:
            raise ImpossibleError(f"How many: {next(iter(self.batch.errors.values()))}.")
        if character and scenario and value == "calculator target":
            character = read_record(rules.fighter, write_record(character) | {"cover": write_record(scenario.cover)})
        if character:
            origin = value.removeprefix("saved ") if value.startswith("saved ") else ""
            self._fight.act(lambda table: roster.add(rules, table, character, batch.copies, origin))
            self.batch = NestedDraft.holding("batch", Batch())

    def view(self) -> h.Node:
        fighters = self._fight.encounter.fighters
        newest = ", ".join(fighters[each].name for each in sorted(fighters, reverse=True)[:NEWEST_NAMED])
        return [
            h.form(data_edit="fight")[self._session.form("fight", self.batch).fields("batch.copies")],
            listing.headed_rows(self._fight.game, self._offered(), "fight.add"),
            button("Make a character", "app.show", "characters", symbol="person"),
            h.div(".apply.stack")[
                newest and h.p(".note")[f"{len(fighters)} in the fight. Newest: {newest}."],
                button("Done", "app.close", look="primary wide"),
            ],
        ]


def save_as_character(fight: SavedFight, fighter: Fighter) -> None:
    """Save a fighter. One who came from a saved character, and still has its name, brings that one up to date."""
    saved = Saved(fight.session.store, fight.game)
    character = recast(fighter, fight.encounter.ruleset.characters().Character)
    known = saved.all().get(fighter.origin)
    if known and known.name == fighter.name:
        key = fighter.origin
        saved.put(key, character)
        fight.session.offer_undo(f"Your saved {fighter.name} is replaced by this one.", lambda: saved.put(key, known))
        return
    if character not in saved.all().values():
        saved.add(character)
    fight.session.notify(f"Saved {fighter.name}, as they are now, among your characters.")
