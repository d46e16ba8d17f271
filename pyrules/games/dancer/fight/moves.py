"""What a fighter can do other than attack."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import holding_only, replaced
from pyrules.contracts.fight import Move
from pyrules.core.facts import counted
from pyrules.core.fields import Whole
from pyrules.core.records import Part, Record, read_record
from pyrules.games.dancer.action_points import RELOAD_POINTS
from pyrules.games.dancer.fight import costs, first_aid, grapples, suppression
from pyrules.games.dancer.fight.state import NO_COVER, Fighter, Table
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.gear import Cover
from pyrules.games.dancer.model.scenario import ShieldUse


@attrs.frozen(kw_only=True)
class Shelter(Record):
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = read_record(
        Cover, {"name": "Half covered", **presets.COVERS["Half covered"]}
    )


@attrs.frozen(kw_only=True)
class Deed(Record):
    points: Annotated[int, Whole("Action points", high=3)] = 1


def moves(table: Table, me: Fighter) -> Iterator[Move]:
    if me.is_down:
        return
    if me.grappled:
        yield grapples.escape(table, me)
        return
    for place, weapon in enumerate(me.weapons):
        if not weapon.held:
            yield draw(table, me, place)
        elif weapon.empty or weapon.jammed or weapon.fired:
            yield reload(table, me, place)
    yield from grapples.releases(table, me)
    yield from _footwork(table, me)
    if table.scene.round:
        yield from suppression.moves(table, me)
    yield from first_aid.moves(table, me)
    yield Move("Something else", partial(_improvise, table, me), form=Deed())


def draw(table: Table, me: Fighter, place: int) -> Move:
    name, verb = me.weapons[place].name or "weapon", "Recover" if me.disarmed and me.dropped == place else "Draw"
    aim = me.aim.armed_with(place)
    changes = {"weapons": holding_only(me.weapons, place), "disarmed": False, "dropped": None, "aim": aim}
    return costs.simple(table, me, f"{verb} {name}", costs.FAST_POINTS, f"{verb.lower()}s the {name}", **changes)


def reload(table: Table, me: Fighter, place: int) -> Move:
    name = me.weapons[place].name or "weapon"
    verb = "Unjam" if me.weapons[place].jammed else "Reload"
    loaded = replaced(me.weapons, place, fired=0, empty=False, jammed=False)
    return costs.simple(table, me, f"{verb} {name}", RELOAD_POINTS, f"{verb.lower()}s the {name}", weapons=loaded)


def _footwork(table: Table, me: Fighter) -> Iterator[Move]:
    yield costs.simple(table, me, "Move", costs.FAST_POINTS, "leaves cover" if me.in_cover else "moves", cover=NO_COVER)
    yield costs.priced(
        table, me, costs.FAST_POINTS, Move("Take cover", partial(_take_cover, table, me), form=Shelter())
    )
    label, deed = ("Stand up", "stands up") if me.prone else ("Drop prone", "drops prone")
    yield costs.simple(table, me, label, costs.FAST_POINTS, deed, prone=not me.prone)
    if me.shield:
        use, how = (
            (ShieldUse.COVER, "as cover") if me.shield_use is ShieldUse.ACTIVE else (ShieldUse.ACTIVE, "to parry")
        )
        yield costs.simple(table, me, f"Use the shield {how}", 0, f"uses the shield {how}", shield_use=use)


def _take_cover(table: Table, me: Fighter, shelter: Shelter) -> None:
    costs.perform(table, me, costs.FAST_POINTS, f"takes cover: {shelter.cover.name or 'custom'}", cover=shelter.cover)


def _improvise(table: Table, me: Fighter, deed: Deed) -> None:
    costs.perform(
        table, me, deed.points, f"spends {counted(deed.points, 'action point')}: {deed.name or 'something else'}"
    )
