"""What pays for an invoke: boosts, free invokes and fate points."""

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.games.excommunicatis.fight.state import Fighter, Payment, Table
from pyrules.games.excommunicatis.model.character import MAX_POINTS


def grant_free_invokes(table: Table, fighter: Fighter, aspect: str, number: int) -> None:
    table.change(fighter, free_invokes=(*table.now(fighter).free_invokes, *[aspect] * number)[-MAX_POINTS:])
    table.say(f"{fighter.name} has {counted(number, 'free invoke')} on {aspect}")


def grant_boost(table: Table, fighter: Fighter) -> None:
    table.change(fighter, boosts=min(MAX_POINTS, table.now(fighter).boosts + 1))
    table.say(f"{fighter.name} gains a boost")


def affordable(fighter: Fighter) -> int:
    return fighter.boosts + len(fighter.free_invokes) + fighter.fate_points


def pay(table: Table, fighter: Fighter, number: int, payment: Payment, foe: Fighter) -> None:
    """Of their free invokes, those on this foe's consequences go first."""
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
