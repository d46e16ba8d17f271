"""Saved characters in a fight. The party and anyone who is one of a kind join as themselves, a template as copies."""

from collections.abc import Mapping
from itertools import count

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.fight import BaseRules, BaseState, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject, values_of
from pyrules.fight import roster


def members(saved: Mapping[str, BaseCharacter]) -> dict[str, BaseCharacter]:
    """Return the party: the saved characters on that side, by id."""
    return {sheet_id: each for sheet_id, each in saved.items() if each.is_in_party}


def fighter_of(state: BaseState, sheet_id: str) -> Fighter | None:
    """Return a saved character as a fighter, if they are in the fight."""
    return next((each for each in state.fighters.values() if each.origin == sheet_id), None)


def muster(rules: BaseRules, state: BaseState, saved: Mapping[str, BaseCharacter]) -> None:
    """Put the living party in the fight's state, and nobody else."""
    party = members(saved)
    state.say(*(f"{each.name or UNNAMED} is dead, and stays out" for each in party.values() if each.is_dead))
    living = {sheet_id: each for sheet_id, each in party.items() if not each.is_dead}
    state.fighters = {number: each for number, each in state.fighters.items() if each.origin in living}
    for sheet_id, character in living.items():
        if not fighter_of(state, sheet_id):
            enlist(rules, state, character, sheet_id)


def gather(rules: BaseRules, state: BaseState, company: Mapping[str, BaseCharacter]) -> None:
    """Put these saved characters in the fight's state, and nobody else, with nothing said."""
    numbers = count(state.next_id())
    state.fighters = {each.id: each for each in state.fighters.values() if each.origin in company}
    for sheet_id, character in company.items():
        if not fighter_of(state, sheet_id):
            name = character.name or UNNAMED
            state.put(rules.entering(recast(character, rules.fighter, id=next(numbers), origin=sheet_id, name=name)))


def give_sheet(state: BaseState, fighter: Fighter, sheet_id: str) -> None:
    """Make a fighter a saved character, whose new sheet has this id."""
    state.put(attrs.evolve(fighter, origin=sheet_id))
    state.say(f"{fighter.name} now has a saved sheet")


def with_sheet(fighter: Fighter, sheet: BaseCharacter) -> Fighter:
    """Return the fighter with a character's figures, and with their place in the fight as it was."""
    figures: JsonObject = {field.key: value for field, value in values_of(sheet)}
    figures["name"] = sheet.name or UNNAMED
    return attrs.evolve(fighter, **figures)


def enlist(rules: BaseRules, state: BaseState, character: BaseCharacter, sheet_id: str = "", copies: int = 1) -> None:
    """Add a character to the fight. One with a `sheet_id` is that saved character, unless they are a template."""
    if not sheet_id or character.is_template:
        roster.add(rules, state, character, copies)
        return
    name = character.name or UNNAMED
    if fighter_of(state, sheet_id):
        raise ImpossibleError(f"{name} is already in the fight.")
    if copies > 1:
        raise ImpossibleError(f"There is only one {name}. Only a template is added as several copies.")
    roster.add(rules, state, character, origin=sheet_id)
    # A namesake would have had them numbered, and that would rename them everywhere.
    state.put(attrs.evolve(state.fighters[state.scene.last_id], name=name))
    state.said[-1] = f"{name} joins the fight"
