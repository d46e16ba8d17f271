"""Characters joining the fight, and fighters being saved as characters."""

from typing import Annotated

import attrs
import htpy as h

from pyrules.common.characters import recast
from pyrules.contracts.fight import MAX_FIGHTERS, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Whole
from pyrules.core.records import Record, read_record, write_record
from pyrules.fight import party
from pyrules.records.kinds import CHARACTER
from web.kit import recruits
from web.screens.fight.saved import SavedFight
from web.ui.nested import NestedDraft
from web.ui.widgets import button

NEWEST_NAMED = 2


@attrs.frozen(kw_only=True)
class Batch(Record):
    """Its name is what is searched for."""

    copies: Annotated[int, Whole("How many", low=1, high=MAX_FIGHTERS)] = 1


class AddingSheet:
    """Offers characters to add, several copies at a time."""

    def __init__(self, fight: SavedFight) -> None:
        self._fight, self._session = fight, fight.session
        self.batch = NestedDraft.holding("batch", Batch())

    def add(self, value: str) -> None:
        rules, scenario = self._fight.rules, self._session.scenario
        character, batch = recruits.recruit(self._session, value), self.batch.inner
        if batch is None:
            raise ImpossibleError(f"How many: {next(iter(self.batch.errors.values()))}.")
        if character and scenario and value == "calculator target":
            character = read_record(rules.fighter, write_record(character) | {"cover": write_record(scenario.cover)})
        if character:
            self._fight.act(lambda state: party.enlist(rules, state, character, recruits.saved_id(value), batch.copies))
            self.batch = NestedDraft.holding("batch", Batch(name=batch.name))

    def view(self) -> h.Node:
        fighters = self._fight.encounter.fighters
        newest = ", ".join(fighters[each].name for each in sorted(fighters, reverse=True)[:NEWEST_NAMED])
        session = self._session
        saved = session.records(CHARACTER).all()
        return [
            h.form(data_edit="fight")[self._session.form("fight", self.batch).fields("batch.copies")],
            recruits.offers(session, "fight", "batch.name", self.batch.value("batch.name"), saved, "fight.add"),
            list(recruits.starters(session, "fight.add")),
            button("Make a character", "app.show", "characters", symbol="person"),
            h.div(".apply.stack")[
                newest and h.p(".note")[f"{len(fighters)} in the fight. Newest: {newest}."],
                button("Done", "app.close", look="primary wide"),
            ],
        ]


def save_as_character(fight: SavedFight, fighter: Fighter) -> None:
    """Give a fighter a sheet, or save a foe as a template."""
    session, saved = fight.session, fight.session.records(CHARACTER)
    character = recast(fighter, fight.encounter.ruleset.characters().Character)
    if fighter.origin:
        session.notify(f"{fighter.name} is saved already: whatever happens here is on their sheet.")
    elif character.is_template:
        if character not in saved.all().values():
            saved.add(character)
        session.notify(f"Saved {fighter.name}, as they are now, among your foes.")
    else:
        fight.give_sheet(fighter)
        session.sheets.clear()
        session.notify(f"Saved {fighter.name}. Whatever happens here is now on their sheet.", "Undo", "fight.undo")
