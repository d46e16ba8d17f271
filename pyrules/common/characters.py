"""Reshaping a character, and changing the weapons that they carry."""

from collections.abc import Callable, Collection
from typing import Literal, ParamSpec, TypeVar, cast, overload

from pyrules.contracts.characters import BaseCharacter, Holdable, Talented
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.records import JsonObject, R, Record, copier, evolve, usual_part, write_record

P = ParamSpec("P")
T = TypeVar("T", bound=Talented)
W = TypeVar("W", bound=Holdable)


@overload
def recast(record: Record, shape: type[R], /) -> R: ...
@overload
def recast(record: Record, shape: Callable[P, R], /, *_: P.args, **changes: P.kwargs) -> R: ...
def recast(record: Record, shape: Callable[..., R], /, *_: object, **changes: object) -> R:
    """Copy a record into another type, keeping the fields that the two share and applying any changes."""
    made: R = copier(cast(type, type(record)), shape)(record, changes)
    return made


def as_side(game: Ruleset, character: BaseCharacter, side: Literal["attacker", "target"]) -> JsonObject:
    """Return the keys of a scenario that put the character on that side, with their wounds and their held weapon."""
    combatant = recast(character.with_wounds_counted(), type(usual_part(game.scenario, side)))
    weapons = weapons_of(game, character)
    if side == "target":
        # As in a fight, they defend only with what they hold, and of two weapons with the one for melee.
        held = weapons[: sum(each.held for each in character.weapons)]
        weapons = [each for each in held if each.get("kind") == "melee"] or held
    weapon = next(iter(weapons), write_record(usual_part(game.scenario, "target_weapon")))
    return {side: write_record(combatant), "weapon" if side == "attacker" else "target_weapon": weapon}


def weapons_of(game: Ruleset, character: BaseCharacter) -> list[JsonObject]:
    """Return the character's weapons as a scenario has them, the held ones first."""
    return [as_weapon(game, each) for each in sorted(character.weapons, key=lambda each: not each.held)]


def as_weapon(game: Ruleset, carried: Holdable) -> JsonObject:
    """Return a carried weapon as a scenario has it."""
    return write_record(recast(carried, type(usual_part(game.scenario, "weapon"))))


def with_item(items: tuple[R, ...], place: int, item: R) -> tuple[R, ...]:
    """Return the items with the one at that place replaced."""
    return (*items[:place], item, *items[place + 1 :])


def talents_on(character: T, names: Collection[str]) -> T:
    """Return the character with the talents of those names switched on."""
    talents = (evolve(each, off=False) if each.name in names else each for each in character.talents)
    return evolve(character, talents=tuple(talents))


def in_hand(weapons: tuple[Holdable, ...]) -> int | None:
    """Return the place of the first weapon that is held, or None."""
    return next((place for place, weapon in enumerate(weapons) if weapon.held), None)


def has_changed_hands(before: BaseCharacter, after: BaseCharacter) -> bool:
    """Return whether an edit has changed which weapons a character holds."""
    return [each.held for each in before.weapons] != [each.held for each in after.weapons]


def holding_only(weapons: tuple[W, ...], place: int | None) -> tuple[W, ...]:
    """Return the weapons with only the one at that place held. With None, none is."""
    return tuple(evolve(weapon, held=each == place) for each, weapon in enumerate(weapons))
