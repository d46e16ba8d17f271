"""Holding someone, letting go, and breaking free."""

from collections.abc import Iterator
from functools import partial

from pyrules.common.characters import recast
from pyrules.contracts.fight import Move, npcs, within_limit
from pyrules.games.dancer.fight import costs, health
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.injuries import Trait
from pyrules.games.dancer.model.scenario import Combatant
from pyrules.games.dancer.roll import Escape, EscapeResult

ESCAPE_POINTS = 2


def escape(table: Table, me: Fighter) -> Move:
    holder = table.fighters.get(me.holder)
    if holder is None:
        return costs.simple(table, me, "Break the pin", ESCAPE_POINTS, "breaks free", grappled=False)
    (breaker, force), (holding, holder_force) = _wrestler(table, me), _wrestler(table, holder)
    roll = Escape.between(breaker, holding, force=force, holder_force=holder_force)
    move = Move("Break the pin", partial(_struggle, table, me, holder), roll=roll, automatic=npcs(me, holder))
    return costs.priced(table, me, ESCAPE_POINTS, move)


def _wrestler(table: Table, fighter: Fighter) -> tuple[Combatant, int]:
    """The combatant and their Force, with each skill lowered by its own injuries."""
    melee = within_limit(fighter.melee + fighter.dice_for(Trait.STRENGTH, Trait.MELEE))
    force = fighter.force + fighter.dice_for(Trait.STRENGTH, Trait.FORCE)
    pray = costs.affordable_prayer(fighter, table.scene.darkness)
    return recast(fighter, Combatant, melee=melee, modifier=0, pray=pray), force


def _struggle(table: Table, me: Fighter, holder: Fighter, result: EscapeResult) -> None:
    deed = f"{'breaks' if result.freed else 'fails to break'} {holder.name}'s pin"
    costs.perform(table, me, ESCAPE_POINTS, deed, grappled=not result.freed)
    if result.prayed:
        costs.pay_for_prayer(table, me)
    health.strain(table, me)
    health.strain(table, holder)


def releases(table: Table, me: Fighter) -> Iterator[Move]:
    for held in table.others(me):
        if held.holder == me.id:
            yield costs.priced(table, me, 0, Move(f"Let go of {held.name}", partial(_release, table, me, held)))


def _release(table: Table, me: Fighter, held: Fighter) -> None:
    table.change(held, grappled=False)
    table.say(f"{me.name} lets go of {held.name}")


def settle(table: Table) -> None:
    for fighter in [each for each in table.fighters.values() if each.holder]:
        holder = table.fighters.get(fighter.holder)
        if holder is None or holder.is_down or not fighter.grappled:
            table.change(fighter, grappled=False, holder=0)
