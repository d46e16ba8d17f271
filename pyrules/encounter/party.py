"""Saved characters in a fight. One of a kind joins as themselves, and a template as copies."""

from collections.abc import Mapping

import attrs

from pyrules.common.characters import in_hand, recast
from pyrules.contracts.characters import Persona
from pyrules.contracts.fight import BaseRules, BaseTable, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject, values_of
from pyrules.encounter import roster
from pyrules.encounter.stored import CHARACTERS, UNNAMED


def sheet_of(fighter: Fighter) -> str:
    """The id of the saved character who this fighter is, if any. An `origin` that is a bare id marks only a copy."""
    return fighter.origin.removeprefix(CHARACTERS) if fighter.origin.startswith(CHARACTERS) else ""


def is_copy_of(fighter: Fighter, key: str, character: Persona) -> bool:
    """Whether a fighter stands for that character, but has figures of their own, as in the first release."""
    is_same = fighter.origin == key or (fighter.is_in_party and character.is_in_party and not sheet_of(fighter))
    return is_same and fighter.name == character.name and not character.is_template


def fighter_of(table: BaseTable, key: str, character: Persona) -> Fighter | None:
    """A saved character in the fight, or else the copy who stands for them."""
    fighters = table.fighters.values()
    found = next((each for each in fighters if sheet_of(each) == key), None)
    return found or next((each for each in fighters if is_copy_of(each, key, character)), None)


def absent(table: BaseTable, saved: Mapping[str, Persona]) -> dict[str, Persona]:
    return {key: each for key, each in saved.items() if not (each.is_template or fighter_of(table, key, each))}


def muster(rules: BaseRules, table: BaseTable, saved: Mapping[str, Persona]) -> None:
    """Leave only the living party on the table, and add its saved members who are not there."""
    table.fighters = {number: each for number, each in table.fighters.items() if each.is_in_party}
    joining = {key: each for key, each in absent(table, saved).items() if each.is_in_party}
    dead = [each for each in (*table.fighters.values(), *joining.values()) if each.is_dead]
    table.say(*(f"{each.name or UNNAMED} is dead, and stays out" for each in dead))
    table.fighters = {number: each for number, each in table.fighters.items() if not each.is_dead}
    for key, character in joining.items():
        if not character.is_dead:
            enlist(rules, table, character, key)


def gather(rules: BaseRules, table: BaseTable, company: Mapping[str, Persona], last_id: int) -> None:
    """Leave only the party and these saved characters on the table. Those who were not on it come after `last_id`."""
    table.fighters = {n: each for n, each in table.fighters.items() if each.is_in_party or sheet_of(each) in company}
    for number, (key, character) in enumerate(absent(table, company).items(), last_id + 1):
        table.put(rules.entering(recast(character, rules.fighter, id=number, origin=CHARACTERS + key)))


def unite(table: BaseTable, fighter: Fighter, key: str, figures: Persona) -> None:
    """Make a fighter and a saved character one, with the figures of either."""
    table.put(attrs.evolve(dressed(fighter, figures), origin=CHARACTERS + key))
    table.say(f"{fighter.name} is now one with their sheet")


def dressed(fighter: Fighter, character: Persona) -> Fighter:
    """The fighter with a character's figures, and with their place in the fight as it was."""
    figures: JsonObject = {field.key: value for field, value in values_of(character)}
    revised = attrs.evolve(fighter, **figures)
    if [each.held for each in revised.weapons] == [each.held for each in fighter.weapons]:
        return revised
    return attrs.evolve(revised, aim=revised.aim.armed_with(in_hand(revised.weapons)))


def enlist(rules: BaseRules, table: BaseTable, character: Persona, key: str = "", copies: int = 1) -> None:
    """Add a character, who is saved under `key` if there is one."""
    if not key or character.is_template:
        roster.add(rules, table, character, copies)
        return
    name = character.name or UNNAMED
    if fighter_of(table, key, character):
        raise ImpossibleError(f"{name} is already in the fight.")
    if copies > 1:
        raise ImpossibleError(f"There is only one {name}. Only a template is added as several copies.")
    roster.add(rules, table, character, origin=CHARACTERS + key)
    # A namesake would have had them numbered, and that would rename them everywhere.
    table.put(attrs.evolve(table.fighters[table.scene.last_id], name=name))
    table.said[-1] = f"{name} joins the fight"
