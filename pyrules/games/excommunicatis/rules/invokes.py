"""Fate Core's invokes, and the boosts, free invokes and fate points that pay for them."""

from enum import StrEnum
from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, Table

INVOKE_BONUS = 2  # [Base] After the roll, an invoke adds this or rerolls all four dice.


class Payment(StrEnum):
    CHEAPEST = "cheapest"
    FATE_POINTS = "fate points"


def grant_free_invokes(table: "Table", fighter: "Fighter", aspect: str, *, with_style: bool = False) -> None:
    """[Base] Creating an advantage or inflicting a consequence earns one, and an advantage with style two."""
    earned = [aspect] * (1 + with_style)
    table.change(fighter, free_invokes=(*table.now(fighter).free_invokes, *earned)[-MAX_POINTS:])
    table.say(f"{fighter.name} has {counted(len(earned), 'free invoke')} on {aspect}")


def grant_boost(table: "Table", fighter: "Fighter") -> None:
    table.change(fighter, boosts=min(MAX_POINTS, table.now(fighter).boosts + 1))
    table.say(f"{fighter.name} gains a boost")


def affordable(fighter: "Fighter") -> int:
    """[Base] Each boost, free invoke and fate point pays for one invoke."""
    return fighter.boosts + len(fighter.free_invokes) + fighter.fate_points


def pay(table: "Table", fighter: "Fighter", number: int, payment: Payment, foe: "Fighter") -> None:
    """[Ruling] Boosts go first, then free invokes (those on this foe's consequences first), then fate points."""
    for _ in range(number):
        fighter, thrifty = table.now(fighter), payment is Payment.CHEAPEST
        if fighter.boosts and (thrifty or not fighter.fate_points):
            table.change(fighter, boosts=fighter.boosts - 1)
            table.say(f"{fighter.name} uses a boost")
        elif fighter.free_invokes and (thrifty or not fighter.fate_points):
            used, *left = sorted(fighter.free_invokes, key=lambda aspect: not aspect.startswith(f"{foe.name}'s "))
            table.change(fighter, free_invokes=tuple(left))
            table.say(f"{fighter.name} uses a free invoke on {used}")
        elif fighter.fate_points:
            table.change(fighter, fate_points=fighter.fate_points - 1)
            table.say(f"{fighter.name} spends a fate point")
        else:
            raise ImpossibleError(
                f"{fighter.name} has too few boosts, free invokes and fate points for {counted(number, 'invoke')}."
            )
