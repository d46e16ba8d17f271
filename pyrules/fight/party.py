"""Saved characters in a fight. One of a kind joins as themselves, and a template as copies."""

from collections.abc import Mapping

import attrs

from pyrules.common.characters import in_hand, recast
from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import BaseRules, BaseState, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject, values_of
from pyrules.fight import roster
from pyrules.fight.stored import CHARACTERS, UNNAMED


def sheet_of(fighter: Fighter) -> str:
    """The id of the saved character who this fighter is, if any. An `origin` that is a bare id marks only a copy."""
    return fighter.origin.removeprefix(CHARACTERS) if fighter.origin.startswith(CHARACTERS) else ""


def is_copy_of(fighter: Fighter, key: str, character: BaseCharacter) -> bool:
    """Whether a fighter stands for that character, but has figures of their own, as in the first release."""
    is_same = fighter.origin == key or (fighter.is_in_party and character.is_in_party and not sheet_of(fighter))
    return is_same and fighter.name == character.name and not character.is_template


def fighter_of(state: BaseState, key: str, character: BaseCharacter) -> Fighter | None:
    """A saved character in the fight, or else the copy who stands for them."""
    fighters = state.fighters.values()
    found = next((each for each in fighters if sheet_of(each) == key), None)
    return found or next((each for each in fighters if is_copy_of(each, key, character)), None)


def absent(state: BaseState, saved: Mapping[str, BaseCharacter]) -> dict[str, BaseCharacter]:
    return {key: each for key, each in saved.items() if not (each.is_template or fighter_of(state, key, each))}


def muster(rules: BaseRules, state: BaseState, saved: Mapping[str, BaseCharacter]) -> None:
    """Leave only the living party on the table, and add its saved members who are not there."""
    state.fighters = {number: each for number, each in state.fighters.items() if each.is_in_party}
    joining = {key: each for key, each in absent(state, saved).items() if each.is_in_party}
    dead = [each for each in (*state.fighters.values(), *joining.values()) if each.is_dead]
    state.say(*(f"{each.name or UNNAMED} is dead, and stays out" for each in dead))
    state.fighters = {number: each for number, each in state.fighters.items() if not each.is_dead}
    for key, character in joining.items():
        if not character.is_dead:
            enlist(rules, state, character, key)


def gather(rules: BaseRules, state: BaseState, company: Mapping[str, BaseCharacter], last_id: int) -> None:
    """Leave only the party and these saved characters on the table. Those who were not on it come after `last_id`."""
    state.fighters = {n: each for n, each in state.fighters.items() if each.is_in_party or sheet_of(each) in company}
    for number, (key, character) in enumerate(absent(state, company).items(), last_id + 1):
        state.put(rules.entering(recast(character, rules.fighter, id=number, origin=CHARACTERS + key)))


def unite(state: BaseState, fighter: Fighter, key: str, figures: BaseCharacter) -> None:
    """Make a fighter and a saved character one, with the figures of either."""
    state.put(attrs.evolve(dressed(fighter, figures), origin=CHARACTERS + key))
    state.say(f"{fighter.name} is now one with their sheet")


def dressed(fighter: Fighter, character: BaseCharacter) -> Fighter:
    """The fighter with a character's figures, and with their place in the fight as it was."""
    figures: JsonObject = {field.key: value for field, value in values_of(character)}
    revised = attrs.evolve(fighter, **figures)
    if [each.held for each in revised.weapons] == [each.held for each in fighter.weapons]:
        return revised
    return attrs.evolve(revised, aim=revised.aim.armed_with(in_hand(revised.weapons)))


def enlist(rules: BaseRules, state: BaseState, character: BaseCharacter, key: str = "", copies: int = 1) -> None:
    """Add a character, who is saved under `key` if there is one."""
    if not key or character.is_template:
        roster.add(rules, state, character, copies)
        return
    name = character.name or UNNAMED
    if fighter_of(state, key, character):
        raise ImpossibleError(f"{name} is already in the fight.")
    if copies > 1:
        raise ImpossibleError(f"There is only one {name}. Only a template is added as several copies.")
    roster.add(rules, state, character, origin=CHARACTERS + key)
    # A namesake would have had them numbered, and that would rename them everywhere.
    state.put(attrs.evolve(state.fighters[state.scene.last_id], name=name))
    state.said[-1] = f"{name} joins the fight"
