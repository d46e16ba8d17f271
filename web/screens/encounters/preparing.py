"""The sheets of one prepared encounter. Each good edit is saved at once."""

from collections.abc import Mapping

import attrs
import htpy as h

from pyrules.common.characters import recast, with_item
from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.fight import MAX_FIGHTERS, BaseState, Fighter
from pyrules.contracts.saved import MAX_KINDS_OF_FOE, Encounter, Foe
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import write_record
from pyrules.fight import encounters
from pyrules.records.kinds import CHARACTER, ENCOUNTER
from pyrules.rulesets import ruleset
from web.app.screen import Sheet
from web.app.session import Session
from web.games import game_views
from web.screens.characters import listing
from web.screens.characters.editor import Editor
from web.screens.encounters import views
from web.screens.fight.saved import fight_of
from web.ui.nested import NestedDraft
from web.ui.phrases import summary
from web.ui.widgets import button, sheet_foot

KEY = "encounters"
_NOTES = "encounter.notes"
_COPIES = "foe.copies"
_FIND = "find"


class Preparing:
    def __init__(self, session: Session, key: str, encounter: Encounter) -> None:
        self._session, self.key, self._game = session, key, ruleset(session.game)
        self._rules, self._views = self._game.fight(), game_views(session.game).fight()
        self._characters = session.records(CHARACTER)
        self._encounter = encounters.up_to_date(self._rules, encounter, self._characters.all())
        # The foes are edited one by one, so the form leaves them out.
        self._draft = NestedDraft.holding("encounter", attrs.evolve(encounter, foes=()))
        #: The open foe: their place in the list, how many of them, and their figures.
        self._place = 0
        self._copies = NestedDraft.holding("foe", Foe())
        self.editor: Editor | None = None
        self._query = ""
        self._before_typing: Encounter | None = None

    @property
    def is_current(self) -> bool:
        """Whether it shows the encounter and its foes as they are saved."""
        saved = self._session.records(ENCOUNTER).get(self.key)
        now = saved and write_record(encounters.up_to_date(self._rules, saved, self._characters.all()))
        return now == write_record(self._encounter)

    def _keep(self, encounter: Encounter) -> None:
        self._encounter = encounters.up_to_date(self._rules, encounter, self._characters.all())
        self._session.records(ENCOUNTER).put(self.key, self._encounter)

    def _keep_foes(self, foes: tuple[Foe, ...]) -> None:
        self._before_typing = None
        self._keep(attrs.evolve(self._encounter, foes=foes))

    def edit(self, name: str, value: object) -> None:
        if name == _FIND:
            self._query = str(value)
        elif self._draft.owns(name):
            self._session.edit_draft(self._draft, name, value)
            if edited := self._draft.inner:
                self._keep_scene(edited)
        elif self.editor and name == _COPIES:
            self._session.edit_draft(self._copies, name, value)
            if counted := self._copies.inner:
                self._put_foe(attrs.evolve(self._encounter.foes[self._place], copies=counted.copies))
        elif self.editor:
            self.editor.edit(name, value)

    def _keep_scene(self, edited: Encounter) -> None:
        """The foes follow the scene from where they stood before the typing began, as in a fight."""
        before = self._before_typing or self._encounter
        state = self._table(attrs.evolve(before, scene=edited.scene))
        self._rules.scene_changed(state, before.scene)
        foes = (attrs.evolve(foe, fighter=attrs.evolve(state.fighters[n], id=0)) for n, foe in enumerate(before.foes))
        self._keep(attrs.evolve(edited, foes=tuple(foes)))
        self._before_typing = before if self._session.typing else None

    def _table(self, encounter: Encounter) -> BaseState:
        """Its scene and one of each foe, whose id is their place in the list."""
        state = fight_of(self._session).state()
        state.scene = encounter.scene
        state.fighters = {n: attrs.evolve(foe.fighter, id=n) for n, foe in enumerate(encounter.foes)}
        return state

    def _put_foe(self, foe: Foe) -> None:
        self._keep_foes(with_item(self._encounter.foes, self._place, foe))

    def _keep_fighter(self, fighter: Fighter) -> None:
        """One of a kind has their figures on their sheet. What is changed in a template holds for this encounter."""
        foe, sheet = self._encounter.foes[self._place], self._characters.get(fighter.origin)
        if sheet and sheet.is_template:
            foe = encounters.overridden(self._rules, foe, fighter, sheet)
        elif sheet:
            revised = recast(fighter, type(sheet))
            self._characters.put(fighter.origin, encounters.with_fields_of(revised, sheet, self._rules.place))
        # While they were ticked as one of a kind there was only one.
        self._put_foe(attrs.evolve(foe, fighter=fighter, copies=(self._copies.inner or foe).copies))

    def offer_foes(self) -> None:
        self._session.sheets[1:] = [Sheet("Add foes", self._offers)]

    def add(self, fighter: Fighter) -> None:
        """Add a foe, or one more of a template that is already there."""
        foes = self._encounter.foes
        place = next((place for place, foe in enumerate(foes) if _is_like(foe.fighter, fighter)), len(foes))
        if place >= MAX_KINDS_OF_FOE:
            raise ImpossibleError(f"An encounter lists at most {MAX_KINDS_OF_FOE} kinds of foe.")
        if foes[place:] and not fighter.is_template:
            raise ImpossibleError(f"There is only one {fighter.name or UNNAMED}.")
        if sum(foe.copies for foe in foes) >= MAX_FIGHTERS:
            raise ImpossibleError(f"A fight holds at most {MAX_FIGHTERS} fighters.")
        copies = foes[place].copies + 1 if foes[place:] else 1
        self._keep_foes(with_item(foes, place, Foe(copies=copies, fighter=fighter)))

    def open_foe(self, place: int) -> None:
        if foe := next(iter(self._encounter.foes[place:]), None):
            self._place, self._copies = place, NestedDraft.holding("foe", Foe(copies=foe.copies))
            self.editor = Editor(self._session, KEY, foe.fighter, self._keep_fighter)
            self._session.sheets[1:] = [Sheet(foe.fighter.name or UNNAMED, self._foe)]

    def remove_foe(self) -> None:
        if self.editor:
            foes, place, name = self._encounter.foes, self._place, self.editor.character.name
            self._keep_foes(foes[:place] + foes[place + 1 :])
            self.editor = None
            del self._session.sheets[1:]
            self._session.offer_undo(f"Removed {name or UNNAMED}.")

    def view(self) -> h.Node:
        form, key = self._session.form(KEY, self._draft), self.key
        form.labels = self._views.LABELS
        scene = [f"encounter.scene.{each}" for each in self._views.SCENE]
        notes = h.textarea(id=f"{KEY}-{_NOTES}", name=_NOTES, rows="3")[self._draft.value(_NOTES)]
        rows = [self._row(place, foe) for place, foe in enumerate(self._encounter.foes)]
        return [
            h.form(".stack", data_edit=KEY)[
                form.fields("encounter.name"),
                bool(rows) and h.div(".list")[rows],
                h.div(".actions")[
                    button("Add foes", "encounters.recruit", symbol="add"),
                    button("Is it fair?", "simulation.encounter", key, symbol="advice", disabled=not rows),
                ],
                form.fields(*scene),
                h.div(".field")[
                    h.label(for_=f"{KEY}-{_NOTES}")["Notes"],
                    notes,
                    _NOTES in form.errors and h.small(".error")[form.errors[_NOTES].capitalize()],
                ],
            ],
            h.div(".actions")[
                button("Delete", "encounters.delete", key, look="danger", symbol="delete"),
                button("Copy", "encounters.duplicate", key, symbol="copy"),
                bool(self._game.tables) and button("Send", "armoury.send_encounter", key, symbol="share"),
            ],
            sheet_foot(
                button("Done", "app.close"),
                button("Start", "encounters.start", key, look="primary", symbol="fight", disabled=not rows),
            ),
        ]

    def _row(self, place: int, foe: Foe) -> h.Node:
        fighter, sheet = foe.fighter, game_views(self._game.key).sheet()
        detail = summary(
            *sheet.whereabouts(fighter, self._encounter.scene),
            *sheet.outline(fighter),
            *self._rules.ailments(fighter),
        )
        return listing.row(views.numbered(foe, fighter.name), detail, "encounters.foe", str(place))

    def _offers(self) -> h.Node:
        templates = {title: _foes_among(group) for title, group in listing.templates(self._session).items()}
        so_far = summary(*(views.numbered(foe, foe.fighter.name) for foe in self._encounter.foes))
        return [
            listing.offers(
                self._session, KEY, _FIND, self._query, _foes_among(self._characters.all()), "encounters.add"
            ),
            listing.headed_rows(self._game.key, templates, "encounters.add"),
            h.div(".apply.stack")[
                h.p(".note", aria_live="polite")[so_far or "Tap a foe again for one more."],
                button("Done", "app.close", look="primary wide"),
            ],
        ]

    def _foe(self) -> h.Node:
        if not self.editor:
            return None
        fighter, state = self._encounter.foes[self._place].fighter, self._table(self._encounter)
        is_saved = self._characters.get(fighter.origin) is not None
        return [
            is_saved and h.p(".note")["Their number and place are this encounter's. The rest is their saved sheet."],
            (fighter.is_template or not is_saved)
            and h.form(data_edit=KEY)[self._session.form(KEY, self._copies).fields(_COPIES)],
            self.editor.view(in_fight=False, state=state, place=self._rules.place),
            sheet_foot(
                button("Remove", "encounters.remove", look="danger", symbol="delete"),
                button("Done", "app.close", look="primary"),
            ),
        ]


def _is_like(foe: Fighter, newcomer: Fighter) -> bool:
    """A template that has been given a place of its own is not added to."""
    return foe == newcomer or (not newcomer.is_template and bool(foe.origin) and foe.origin == newcomer.origin)


def _foes_among(characters: Mapping[str, BaseCharacter]) -> dict[str, BaseCharacter]:
    return {key: each for key, each in characters.items() if not each.is_in_party}
