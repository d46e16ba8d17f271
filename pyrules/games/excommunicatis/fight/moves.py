"""What a fighter can do other than attack."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import holding_only
from pyrules.contracts.fight import Move
from pyrules.core.fields import Flag
from pyrules.core.records import Part, Record, read_record
from pyrules.games.excommunicatis.fight import guns, invokes, stress, zones
from pyrules.games.excommunicatis.fight.state import ACTION, FREE, Fighter, Table, provoke, use_action
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.gear import Cover

FULL_DEFENCE = 2


@attrs.frozen(kw_only=True)
class Advantage(Record):
    style: Annotated[bool, Flag("With style", hint="Two free invokes in place of one")] = False


@attrs.frozen(kw_only=True)
class Shelter(Record):
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = read_record(
        Cover, {"name": "Overturned table", **presets.COVERS["Overturned table"]}
    )


@attrs.frozen(kw_only=True)
class Deed(Record):
    free: Annotated[bool, Flag("Free", hint="It does not use the turn's action")] = False


def moves(table: Table, me: Fighter) -> Iterator[Move]:
    for each in () if me.out else _moves(table, me):
        yield each._replace(affordable=False) if me.acted and each.cost == ACTION else each


def _moves(table: Table, me: Fighter) -> Iterator[Move]:
    yield from zones.moves(table, me)
    yield Move("Take cover", partial(_take_cover, table, me), FREE, form=Shelter())
    if table.scene.round:
        yield Move("Full defence", partial(_defend, table, me), ACTION)
    yield Move("Create an advantage", partial(_create_advantage, table, me), ACTION, form=Advantage())
    for place, weapon in enumerate(me.weapons):
        if not weapon.held:
            yield Move(f"Draw {weapon.name or 'weapon'}", partial(draw, table, me, place), FREE)
        elif weapon.is_firearm:
            yield from guns.moves(table, me, place)
    yield Move("Something else", partial(_improvise, table, me), form=Deed())
    yield from stress.concessions(table, me)


def draw(table: Table, me: Fighter, place: int) -> None:
    me = table.now(me)
    aim = me.aim if me.aim.weapon == place else me.aim.armed_with(place)
    table.change(me, weapons=holding_only(me.weapons, place), aim=aim)
    table.say(f"{me.name} draws the {me.weapons[place].name or 'weapon'}")
    provoke(table, me)


def _take_cover(table: Table, me: Fighter, shelter: Shelter) -> None:
    table.change(me, cover=shelter.cover)
    table.say(f"{me.name} takes cover: {shelter.cover.name or 'custom'}")


def _defend(table: Table, me: Fighter) -> None:
    use_action(table, me)
    table.change(me, defending=True)
    table.say(f"{me.name} takes full defence: +{FULL_DEFENCE} until their next turn")


def _create_advantage(table: Table, me: Fighter, advantage: Advantage) -> None:
    use_action(table, me)
    table.say(f"{me.name} creates an advantage")
    invokes.grant_free_invokes(table, me, advantage.name or "an advantage", 1 + advantage.style)
    provoke(table, me)


def _improvise(table: Table, me: Fighter, deed: Deed) -> None:
    if not deed.free:
        use_action(table, me)
    table.say(f"{me.name}: {deed.name or 'something else'}")
    provoke(table, me)


def mishaps(table: Table, me: Fighter) -> Iterator[Move]:
    yield from stress.second_thoughts(table, me)
    yield from stress.concessions(table, me)
    yield from zones.mishaps(table, me)
    yield from stress.mishaps(table, me)
