"""Moving along the row of zones."""

from collections.abc import Iterator
from functools import partial

import attrs

from pyrules.contracts.fight import Move
from pyrules.games.excommunicatis.fight.state import ACTION, FREE, Fighter, Table, provoke, use_action
from pyrules.games.excommunicatis.model.gear import Cover


def _others(table: Table, me: Fighter) -> dict[int, str]:
    """The nearest first."""
    zones = sorted(enumerate(table.scene.zones), key=lambda pair: abs(pair[0] - me.zone))
    return {zone: name for zone, name in zones if zone != me.zone}


def cost(me: Fighter, zone: int) -> str:
    return ACTION if me.moved or abs(zone - me.zone) > 1 else FREE


def moves(table: Table, me: Fighter) -> Iterator[Move]:
    costs = {zone: cost(me, zone) for zone in _others(table, me)}
    open_to_them = {
        zone: f"{table.scene.zone_name(zone)} ({price})" if table.scene.round else table.scene.zone_name(zone)
        for zone, price in costs.items()
        if price == FREE or not me.acted
    }
    if costs:
        price = "one zone free" if FREE in costs.values() else ACTION
        yield Move("Move", partial(move, table, me), price, among=open_to_them, affordable=bool(open_to_them))


def mishaps(table: Table, me: Fighter) -> Iterator[Move]:
    if zones := _others(table, me):
        yield Move("Put in a zone", partial(_put, table, me), among=zones)


def move(table: Table, me: Fighter, zone: int) -> None:
    me = table.now(me)
    if cost(me, zone) == ACTION:
        use_action(table, me)
    table.say(f"{me.name} moves to {table.scene.zone_name(zone)}")
    # Fire on the zone that they leave, or on the one that they enter.
    provoke(table, me)
    _arrive(table, table.change(me, moved=table.scene.round > 0), zone)
    provoke(table, me)


def _put(table: Table, me: Fighter, zone: int) -> None:
    _arrive(table, me, zone)
    table.say(f"{me.name} is put in {table.scene.zone_name(zone)}")


def _arrive(table: Table, me: Fighter, zone: int) -> None:
    """Their cover stays behind, and any distance to or from them that was overruled no longer holds."""
    table.change(me, zone=zone, cover=Cover())
    for each in list(table.fighters.values()):
        if each.aim.zones is not None and me.id in (each.id, each.aim.target):
            table.change(each, aim=attrs.evolve(each.aim, zones=None))
