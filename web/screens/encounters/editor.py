"""The editors of a prepared encounter, and of one of its foes."""

from functools import partial

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.characters import UNNAMED
from pyrules.contracts.fight import BaseState, Fighter
from pyrules.contracts.saved import Encounter, Foe
from pyrules.core.fields import MAX_NOTES
from pyrules.fight import encounters
from pyrules.fight.running import Fight
from pyrules.records.kinds import CHARACTER, ENCOUNTER
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.games import game_views
from web.kit.character_editor import CharacterEditor
from web.kit.collection import row
from web.kit.editor import Editor, ListItem
from web.kit.wording import numbered
from web.ui import html as h
from web.ui.controls import Control, text_area
from web.ui.draft import Draft
from web.ui.phrases import summary
from web.ui.widgets import button, sheet_foot

_COPIES = "copies"


class EncounterEditor(Editor[Encounter]):
    """Shows an encounter with its foes as their sheets now are."""

    def __init__(self, session: Session, record_id: str, start: Draft[Encounter] | None) -> None:
        self.rules, self.characters = ruleset(session.game).fight(), session.records(CHARACTER)
        saved = session.records(ENCOUNTER)

        def load() -> Encounter | None:
            encounter = saved.get(record_id)
            return encounter and encounters.up_to_date(self.rules, encounter, self.characters.all())

        super().__init__(session, "encounter", load, partial(saved.put, record_id), start)

    @property
    def encounter(self) -> Encounter:
        """The record, or an empty one once it has gone."""
        return self.record or self.draft.type()

    def state(self, encounter: Encounter) -> BaseState:
        """Return its scene and one of each foe, whose id is their place in the list."""
        state = Fight(self.session.store, self.game).state(self.session.random)
        state.scene = encounter.scene
        state.fighters = {place: attrs.evolve(foe.fighter, id=place) for place, foe in enumerate(encounter.foes)}
        return state

    def revise(self, before: Encounter | None, name: str, value: object) -> Encounter | None:
        """Return the encounter after an edit. Its foes follow a change of scene, as they would in a fight."""
        edited = super().revise(before, name, value)
        if not (before and edited) or edited.scene == before.scene:
            return edited
        state = self.state(edited)
        self.rules.scene_changed(state, before.scene)
        moved = (attrs.evolve(each, id=0) for each in state.fighters.values())
        foes = (attrs.evolve(foe, fighter=fighter) for foe, fighter in zip(edited.foes, moved, strict=True))
        return attrs.evolve(edited, foes=tuple(foes))

    def add_foe(self, fighter: Fighter) -> None:
        """Add a foe, or one more of a template that is already there."""
        self.save(encounters.with_foe(self.encounter, fighter))

    def fields(self, tools: h.Node) -> h.Node:
        """Return the form, with these tools under the list of foes."""
        form, views, encounter = self.form(), game_views(self.game).fight(), self.encounter
        form.labels = views.LABELS
        rows = [self._row(encounter, place) for place in range(len(encounter.foes))]
        notes = Control(self.to, "notes", "Notes", error=form.errors.get("notes", ""))
        return h.form(".stack", data_edit=self.to)[
            form.fields("name"),
            bool(rows) and h.div(".list")[rows],
            tools,
            form.fields(*(f"scene.{key}" for key in views.SCENE)),
            text_area(notes, form.draft.value("notes"), MAX_NOTES),
        ]

    def _row(self, encounter: Encounter, place: int) -> h.Node:
        foe, sheet = encounter.foes[place], game_views(self.game).sheet()
        fighter = foe.fighter
        detail = *sheet.whereabouts(fighter, encounter.scene), *sheet.outline(fighter), *self.rules.ailments(fighter)
        return row(numbered(foe), summary(*detail), "encounters.foe", str(place))


class FoeEditor(CharacterEditor[Fighter]):
    """One of a kind has their figures on their sheet. What is changed in a template holds for this encounter."""

    def __init__(self, owner: EncounterEditor, place: int) -> None:
        self._owner, self._item = owner, ListItem(owner.session, owner.to, "foes", place)
        super().__init__(owner.session, "foe", self._fighter, self._put_fighter)
        self.open(self.character.name or UNNAMED, self._view, keep=1)
        self._number = Editor(owner.session, self.to, self._foe, self._item.put)

    def _foe(self) -> Foe | None:
        foe = self._item.get()
        return foe if isinstance(foe, Foe) else None

    def _fighter(self) -> Fighter | None:
        return foe.fighter if (foe := self._foe()) else None

    def _put_fighter(self, fighter: Fighter) -> None:
        rules, characters, foe = self._owner.rules, self._owner.characters, self._foe()
        assert foe, "an editor saves only while its record is there"
        sheet = characters.get(fighter.origin)
        if sheet and sheet.is_template:
            foe = encounters.overridden(rules, foe, fighter, sheet)
        elif sheet:
            characters.put(fighter.origin, encounters.with_fields_of(recast(fighter, type(sheet)), sheet, rules.place))
        self._item.put(attrs.evolve(foe, fighter=fighter))

    def edit(self, name: str, value: object) -> None:
        if name == _COPIES:
            self._number.edit(name, value)
        else:
            super().edit(name, value)

    def remove(self) -> None:
        """Take the foe out of the encounter, with Undo."""
        self.session.offer_undo(f"Removed {self.character.name or UNNAMED}.")
        self._item.put(None)
        self.session.close_view(self._view)

    def _view(self) -> h.Node:
        owner = self._owner
        sheet = owner.characters.get(self.character.origin)
        is_themselves = sheet is not None and not sheet.is_template
        return [
            h.p(".note")["Their place is this encounter's. The rest is their saved sheet."]
            if is_themselves
            else [
                h.p(".note")["What you change here holds for this encounter alone."],
                h.form(data_edit=self.to)[self._number.form().fields(_COPIES)],
            ],
            self.fields(owner.state(owner.encounter), first=owner.rules.place),
            sheet_foot(
                button("Remove", "encounters.remove", look="danger", symbol="delete"),
                button("Done", "app.close", look="primary"),
            ),
        ]
