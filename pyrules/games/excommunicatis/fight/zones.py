"""Moving along the row of zones."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import partial

import attrs

from pyrules.contracts.fight import Move
from pyrules.games.excommunicatis.fight.state import ACTION, FREE, Fighter, Scene, Table, provoke, use_action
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


def follow_row(table: Table, before: Scene) -> None:
    """Everyone keeps their zone when the row changes. Those whose zone is gone go to the nearest that is left."""
    places = _new_places(before.zones, table.scene.zones)
    for each in list(table.fighters.values()):
        if each.zone in places:
            table.change(each, zone=places[each.zone])
        elif each.zone < len(before.zones):
            _put(table, each, places[min(places, key=lambda place: abs(place - each.zone))])
        elif table.scene.zone_name(each.zone) != before.zone_name(each.zone):
            table.say(f"{each.name} is in {table.scene.zone_name(each.zone)}")
    for fire in table.scene.suppressions:
        if fire.zone in places:
            table.put_suppression(fire.shooter, attrs.evolve(fire, zone=places[fire.zone]))
        elif fire.zone is not None:
            table.put_suppression(fire.shooter, None)
            table.say(f"{table.fighters[fire.shooter].name} stops suppressing {before.zone_name(fire.zone)}")


def _new_places(old: tuple[str, ...], new: tuple[str, ...]) -> dict[int, int]:
    """Where each zone that is left has gone. A new name where an old one went missing is that zone, renamed."""
    changes = SequenceMatcher(a=old, b=new).get_opcodes()
    places = {was + at: now + at for tag, was, end, now, _ in changes if tag == "equal" for at in range(end - was)}
    for was, name in enumerate(old):
        same = [now for now, each in enumerate(new) if each == name and now not in places.values()]
        if same and was not in places:
            places[was] = same[0]
    for _, was, was_end, now, now_end in changes:
        gone = [place for place in range(was, was_end) if place not in places]
        added = [place for place in range(now, now_end) if place not in places.values()]
        places |= zip(gone, added, strict=False)
    return places


def _arrive(table: Table, me: Fighter, zone: int) -> None:
    """Their cover stays behind, and any distance to or from them that was overruled no longer holds."""
    table.change(me, zone=zone, cover=Cover())
    for each in list(table.fighters.values()):
        if each.aim.zones is not None and me.id in (each.id, each.aim.target):
            table.change(each, aim=attrs.evolve(each.aim, zones=None))
