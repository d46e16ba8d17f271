"""The Fight screen's sheets: a fighter, their other actions, the fight's menu, and adding fighters."""

from typing import Annotated

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.fight import MAX_FIGHTERS, Fighter, Scene
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Flag, Whole
from pyrules.core.records import Record, read_record, write_record
from pyrules.fight import party
from pyrules.records.kinds import CHARACTER
from pyrules.records.store import new_id
from web.app.session import Session
from web.games import game_views
from web.kit import recruits
from web.kit.character_editor import CharacterEditor
from web.kit.editor import Editor
from web.kit.fights import badges, fight_of, notify_with_undo, perform, state_of
from web.screens.fight.page import MAIN
from web.ui import html as h
from web.ui.moves import move_buttons
from web.ui.nested import NestedDraft
from web.ui.widgets import button, sheet_foot

NEWEST_NAMED = 2
_FAIR = button("Is it fair?", "simulation.fight")


def moves(session: Session, number: int) -> h.Node:
    """Draw what a fighter can do, other than attack."""
    state = state_of(session)
    if number not in state.fighters:
        return h.p(".note")["They have left the fight."]
    return h.div(".moves")[move_buttons("own", number, fight_of(session).rules.moves(state, state.fighters[number]))]


def fighter(session: Session, number: int, editor: CharacterEditor[Fighter]) -> h.Node:
    """Draw a fighter's figures, and what can happen to them."""
    rules, state = fight_of(session).rules, state_of(session)
    me, scene = state.fighters[number], state.scene
    may_act = scene.round > 0 and scene.acting != me.id
    return [
        badges(rules.conditions(state, me)),
        editor.fields(state, in_fight=True),
        not me.is_in_party and h.form(data_edit=editor.to)[editor.form().fields("hidden")],
        h.div(".moves")[
            button("Harm", "fight.harm", me.id),
            move_buttons("mishap", me.id, rules.mishaps(state, me)),
            may_act and button("Act now", "fight.give_turn", me.id),
            not scene.round and button("Other action", "fight.moves", me.id),
            not me.origin and button("Save as a character", "fight.keep", me.id),
            button("Remove", "fight.remove", me.id, look="danger"),
        ],
    ]


def save_as_character(session: Session, fighter: Fighter) -> None:
    """Give a fighter a sheet, or save a foe as a template."""
    saved, character = session.records(CHARACTER), recast(fighter, CHARACTER.type_in(session.game))
    if fighter.origin:
        session.notify(f"{fighter.name} is saved already: whatever happens here is on their sheet.")
    elif character.is_template:
        if character not in saved.all().values():
            saved.add(character)
        session.notify(f"Saved {fighter.name}, as they are now, among your foes.")
    else:
        perform(session, lambda state: party.give_sheet(state, fighter, new_id()))
        session.close_sheets()
        notify_with_undo(session, f"Saved {fighter.name}. Whatever happens here is now on their sheet.")


def line_up(session: Session, scene: Editor[Scene]) -> h.Element:
    """Draw the card that sets the scene and starts the fight."""
    return h.section(".card.stack.turn.line-up")[
        _scene_form(session, scene),
        badges(game_views(session.game).fight().in_play(state_of(session))),
        h.p(".note")["Tap a fighter to change them. Start when everyone is here."],
        button("Start the fight", "fight.next", look="primary wide", id=MAIN),
        _FAIR,
    ]


def menu(session: Session, scene: Editor[Scene]) -> h.Node:
    """Draw the scene's figures, and what can happen to everyone."""
    state = state_of(session)
    return [
        state.scene.round > 0 and _scene_form(session, scene),
        h.div(".moves")[
            move_buttons("scene", 0, fight_of(session).rules.scene_moves(state)),
            state.scene.round > 0 and _FAIR,
            button("Live table", "table.show"),
            button("End the fight", "fight.finish"),
            button("Remove everyone", "fight.clear", look="danger"),
        ],
        h.p(".note")["When a fight ends, the party stays for the next one, with its wounds. Both can be undone."],
    ]


def _scene_form(session: Session, scene: Editor[Scene]) -> h.Node:
    name = fight_of(session).scene.name
    return [
        name and h.div(".row")[h.h3(".grow")[name], button("Notes", "encounters.notes")],
        h.form(data_edit=scene.to)[scene.form().fields(*game_views(session.game).fight().SCENE)],
    ]


@attrs.frozen(kw_only=True)
class Batch(Record):
    """How many copies to add. Its name is what is searched for."""

    copies: Annotated[int, Whole("How many", low=1, high=MAX_FIGHTERS)] = 1
    hidden: Annotated[bool, Flag("Hidden from the players")] = False


class Adding:
    """Offers characters to add, several copies at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.batch = NestedDraft.holding("batch", Batch())

    def add(self, value: str) -> None:
        """Add the character whose row has this value."""
        session, rules = self._session, fight_of(self._session).rules
        character, batch = recruits.recruit(session, value), self.batch.inner
        if batch is None:
            raise ImpossibleError(f"How many: {next(iter(self.batch.errors.values()))}.")
        if character and session.scenario and value == "calculator target":
            cover = write_record(session.scenario.cover)
            character = read_record(rules.fighter, write_record(character) | {"cover": cover})
        if character and batch.hidden and not character.is_in_party:
            character = attrs.evolve(recast(character, rules.fighter), hidden=True)
        if character:
            perform(
                session, lambda state: party.enlist(rules, state, character, recruits.saved_id(value), batch.copies)
            )
            self.batch = NestedDraft.holding("batch", Batch(name=batch.name, hidden=batch.hidden))

    def view(self) -> h.Node:
        session, fighters = self._session, fight_of(self._session).fighters
        newest = ", ".join(fighters[each].name for each in sorted(fighters, reverse=True)[:NEWEST_NAMED])
        saved = session.records(CHARACTER).all()
        return [
            h.form(data_edit="fight")[session.form("fight", self.batch).fields("batch.copies", "batch.hidden")],
            recruits.offers(session, "fight", "batch.name", self.batch.value("batch.name"), saved, "fight.add"),
            list(recruits.starters(session, "fight.add")),
            button("Make a character", "app.show", "characters", symbol="person"),
            sheet_foot(
                newest and h.p(".note")[f"{len(fighters)} in the fight. Newest: {newest}."],
                button("Done", "app.close", look="primary wide"),
            ),
        ]
