"""An encounter that the GM has prepared: its foes in their places, its scene and its notes."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import MAX_FIGHTERS, BaseRules, BaseState, Fighter, Scene
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.fields import MAX_NOTES, Many, Text, Whole
from pyrules.core.records import JsonObject, Part, R, Record, read_record, values_of, write_record
from pyrules.fight import party

#: The key of a set's list of them, and the prefix of the stored ones.
ENCOUNTERS = "encounters"
PREFIX = "encounter/"
MAX_KINDS_OF_FOE = 50

_RUNNING = ("round", "acting", "suppressions")


@attrs.frozen(kw_only=True)
class Foe(Record):
    """Its fighter's `origin` may name a saved character, which then stands in for all of it but its place."""

    copies: Annotated[int, Whole("How many", low=1, high=MAX_FIGHTERS)] = 1
    fighter: Annotated[Fighter, Part("Foe", Fighter)] = Fighter()


@attrs.frozen(kw_only=True)
class Encounter(Record):
    notes: Annotated[str, Text("Notes", longest=MAX_NOTES)] = ""
    scene: Annotated[Scene, Part("Scene", Scene)] = Scene()
    foes: Annotated[tuple[Foe, ...], Many(Part("Foes", Foe), MAX_KINDS_OF_FOE)] = ()


def shape(game: Ruleset) -> type[Encounter]:
    """The record of an encounter with that game's fighters and scene."""
    return _shape(game.fight())


@cache
def _shape(rules: BaseRules) -> type[Encounter]:
    @attrs.frozen(kw_only=True)
    class GameFoe(Foe):
        fighter: Annotated[Fighter, Part("Foe", rules.fighter)] = rules.fighter()

    @attrs.frozen(kw_only=True)
    class GameEncounter(Encounter):
        scene: Annotated[Scene, Part("Scene", rules.scene)] = rules.scene()
        foes: Annotated[tuple[Foe, ...], Many(Part("Foes", GameFoe), MAX_KINDS_OF_FOE)] = ()

    return GameEncounter


def placed_as(rules: BaseRules, character: R, other: BaseCharacter) -> R:
    """The character, standing where the other does."""
    keys = rules.place
    place: JsonObject = {field.key: value for field, value in values_of(other) if field.key in keys}
    return attrs.evolve(character, **place)


def with_origins(prepared: Encounter, origin_of: Callable[[Foe], str]) -> Encounter:
    """The encounter with each foe standing for the saved character of that id, or for none."""
    foes = (attrs.evolve(foe, fighter=attrs.evolve(foe.fighter, origin=origin_of(foe))) for foe in prepared.foes)
    return attrs.evolve(prepared, foes=tuple(foes))


def up_to_date(rules: BaseRules, prepared: Encounter, saved: Mapping[str, BaseCharacter]) -> Encounter:
    """The encounter with each foe as its saved character now is, in the place that it was given."""

    def renewed(foe: Foe) -> Foe:
        if (character := saved.get(foe.fighter.origin)) is None:
            return foe
        fighter = recast(character, rules.fighter, origin=foe.fighter.origin)
        copies = foe.copies if character.is_template else 1
        return attrs.evolve(foe, copies=copies, fighter=placed_as(rules, fighter, foe.fighter))

    return attrs.evolve(prepared, foes=tuple(map(renewed, prepared.foes)))


def lay_out(rules: BaseRules, state: BaseState, prepared: Encounter, saved: Mapping[str, BaseCharacter]) -> None:
    """Make a line-up of the encounter's foes and the living party, from the table and from the `saved` by id."""
    state.say(f"{prepared.name or 'The encounter'} is laid out")
    scene = {key: value for key, value in write_record(state.scene).items() if key in rules.lasting}
    scene |= {key: value for key, value in write_record(prepared.scene).items() if key not in _RUNNING}
    scene |= {"name": prepared.name, "last_id": state.scene.last_id, "opened": state.scene.opened}
    state.scene = read_record(rules.scene, scene)
    party.muster(rules, state, saved)
    for foe in up_to_date(rules, prepared, saved).foes:
        key = foe.fighter.origin if foe.fighter.origin in saved else ""
        if not (key and party.fighter_of(state, key, foe.fighter)):
            party.enlist(rules, state, foe.fighter, key, foe.copies)
    state.steps[:0] = state.said[1:]
    del state.said[1:]
