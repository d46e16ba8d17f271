"""Paying for things: action points, Darkness Points and ammunition."""

from functools import partial
from typing import Any

from pyrules.common.characters import replaced
from pyrules.contracts.fight import Move
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.games.dancer.ammunition import ROUNDS_OF_FIRE
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.model.scenario import MAX_POINTS, Pray

FAST_POINTS = 1


def priced(table: Table, fighter: Fighter, cost: int, move: Move) -> Move:
    affordable = cost <= fighter.points or not table.scene.round
    return move._replace(cost=counted(cost, "action point") if cost else "free", affordable=affordable)


def lacks(fighter: Fighter, cost: int) -> str:
    if not fighter.points:
        return f"{fighter.name} has no action points left."
    return f"That takes {counted(cost, 'action point')}, and {fighter.name} has only {fighter.points}."


def spend(table: Table, fighter: Fighter, cost: int) -> None:
    """Between fights there are no rounds, and nothing costs points."""
    fighter = table.now(fighter)
    if not table.scene.round:
        return
    if cost > fighter.points:
        raise ImpossibleError(lacks(fighter, cost))
    table.change(fighter, points=fighter.points - cost)


def spend_darkness(table: Table, purpose: str) -> None:
    if not table.scene.darkness:
        raise ImpossibleError(f"The GM has no Darkness Point for {purpose}.")
    table.set(darkness=table.scene.darkness - 1)
    table.say(f"The GM spends a Darkness Point on {purpose}")


def may_pray(fighter: Fighter, darkness: int) -> bool:
    return fighter.player or darkness > 0


def affordable_prayer(fighter: Fighter, darkness: int) -> Pray:
    return fighter.pray if may_pray(fighter, darkness) else Pray.NEVER


def pay_for_prayer(table: Table, fighter: Fighter) -> None:
    if fighter.player:
        table.set(darkness=min(MAX_POINTS, table.scene.darkness + 1))
        table.say(f"{fighter.name} prays, and the GM gains a Darkness Point")
    else:
        spend_darkness(table, f"{fighter.name}'s reroll")


def fire_a_round(table: Table, fighter: Fighter, place: int) -> None:
    """Count one round of autofire or suppression."""
    fighter = table.now(fighter)
    weapon = fighter.weapons[place]
    load = ROUNDS_OF_FIRE[weapon.autofire] if weapon.autofire else None
    if load is None:
        return
    fired = min(load, weapon.fired + 1)
    table.change(fighter, weapons=replaced(fighter.weapons, place, fired=fired, empty=fired == load))
    if fired == load:
        table.say(f"{fighter.name}'s {weapon.name or 'weapon'} is empty")


def simple(table: Table, me: Fighter, label: str, cost: int, deed: str, **changes: Any) -> Move:
    """A move that only costs points and changes the fighter. `deed` is how the log tells it."""
    return priced(table, me, cost, Move(label, partial(perform, table, me, cost, deed, **changes)))


def perform(table: Table, me: Fighter, cost: int, deed: str, **changes: Any) -> None:
    spend(table, me, cost)
    table.change(me, **changes)
    table.say(f"{me.name} {deed}")
