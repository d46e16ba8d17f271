"""What the GM can do to one fighter or to all of them, out of turn."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.faces import read_faces
from pyrules.contracts.fight import Move, names
from pyrules.core.dice import SIX
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Flag, Maybe, Text, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.fight import downtime
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.roll import faces_up_to
from pyrules.games.dancer.rules import actions, armour, autofire, health, initiative
from pyrules.games.dancer.rules.critical_injuries import check_d66, injure, roll_d66, suffer


class Source(StrEnum):
    BLOW = "blow"
    BLAST = "blast"
    DIRECT = "direct"


@attrs.frozen(kw_only=True)
class Harm(Record):
    """Harm that comes from no attack, such as a fall or a fire."""

    amount: Annotated[int, Whole("Amount", low=1)] = 3
    source: Annotated[
        Source,
        Choice("Type", Source, hint="Armour stops a blow or a fall. Cover and shields also stop a blast or gunfire"),
    ] = Source.BLOW
    piercing: Annotated[int, Whole("Armour piercing")] = 0
    stress: Annotated[bool, Flag("As stress")] = False


@attrs.frozen(kw_only=True)
class InjuryRoll(Record):
    d66: Annotated[int | None, Maybe(Whole("Row of the table", low=11, high=66), "Roll")] = None


@attrs.frozen(kw_only=True)
class RollOff(Record):
    faces: Annotated[str, Text("Dice rolled", hint="Every face, such as 6 5 2")] = ""


def deal(table: Table, victim: Fighter, harm: Harm) -> None:
    """[Ruling] Land it as one success would: a blow as in melee, and a blast as gunfire."""
    left = harm.amount
    if harm.source is Source.BLOW:
        left -= armour.net(armour.against_blow(victim), harm.piercing).amount
    elif harm.source is Source.BLAST:
        left -= armour.net(armour.against_shot(victim, victim.cover), harm.piercing).amount
        left -= autofire.resisted(left, victim.stress_resistance) if harm.stress else 0
    left = max(0, left)
    if left < harm.amount:
        table.say(f"{victim.name}'s protection stops {harm.amount - left}")
    health.hurt(table, victim, *((0, left) if harm.stress else (left, 0)))


def mishaps(table: Table, me: Fighter) -> Iterator[Move]:
    yield Move("Critical injury", partial(_injure, table, me), form=InjuryRoll(), key="injure")
    yield Move("Stun", partial(actions.stun, table, me, 1), key="stun")
    for place, weapon in enumerate(me.weapons):
        if weapon.autofire and not (weapon.empty or weapon.jammed):
            for verb in ("empty", "jam"):
                label = f"{verb.title()} {weapon.noun}"
                do = partial(autofire.spoil, table, me, place, jam=verb == "jam")
                yield Move(label, do, "1 Darkness Point", affordable=table.scene.darkness > 0, key=f"{verb}-{place}")


def _injure(table: Table, me: Fighter, roll: InjuryRoll) -> None:
    d66 = roll.d66 or roll_d66(table.random)
    check_d66(d66)
    wound = suffer(d66, table.random)
    injure(table, me, wound)
    table.say(*wound.consequences())


def roll_offs(table: Table) -> Iterator[Move]:
    tied = sorted((each for group in initiative.ties(table) for each in group), key=lambda each: bool(each.roll_offs))
    if among := {each.id: f"{each.name}, {counted(initiative.dice(table, each), 'die', 'dice')}" for each in tied}:
        yield Move("Roll off with real dice", partial(_roll_off, table), among=among, form=RollOff(), key="roll-off")


def scene_moves(table: Table) -> Iterator[Move]:
    yield from roll_offs(table)
    yield from downtime.party_moves(table)
    if worn := [each for each in table.fighters.values() if each.is_worn and not each.dead]:
        restore = partial(_restore, table)
        yield Move("Restore hit and mind points", restore, among=names(worn), several=True, key="restore")


def _roll_off(table: Table, roller: int, roll: RollOff) -> None:
    """Take real dice, before the fight starts or in place of the app's."""
    fighter = table.fighters[roller]
    try:
        thrown = read_faces(roll.faces, faces_up_to(SIX), {initiative.dice(table, fighter)}, "faces")
        table.say(initiative.record(table, fighter, thrown))
    except MalformedError as error:
        raise ImpossibleError(f"Dice rolled: {error.cause}.") from None


def _restore(table: Table, rested: tuple[int, ...]) -> None:
    if not rested:
        raise ImpossibleError("Pick who recovers.")
    for fighter in (table.fighters[each] for each in rested):
        table.change(fighter, hp=None, mp=None)
        table.say(f"{fighter.name} is back to full hit and mind points")
