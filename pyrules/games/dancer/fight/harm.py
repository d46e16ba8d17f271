"""Harm that comes from no attack, such as a fall or a grenade."""

from enum import StrEnum
from typing import Annotated

import attrs

from pyrules.core.fields import Choice, Flag, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.rules import armour, autofire, health


class Source(StrEnum):
    BLOW = "blow"
    BLAST = "blast"
    DIRECT = "direct"


@attrs.frozen(kw_only=True)
class Harm(Record):
    amount: Annotated[int, Whole("Amount", low=1)] = 3
    source: Annotated[
        Source,
        Choice("Type", Source, hint="Armour stops a blow or a fall. Cover and shields also stop a blast or gunfire"),
    ] = Source.BLOW
    piercing: Annotated[int, Whole("Armour piercing")] = 0
    stress: Annotated[bool, Flag("As stress")] = False


def deal(table: Table, victim: Fighter, harm: Harm) -> None:
    """[Ruling] Land it as one success would: a blow as in melee, and a blast as gunfire."""
    left = harm.amount
    if harm.source is Source.BLOW:
        left -= armour.against_blow(victim, harm.piercing).amount
    elif harm.source is Source.BLAST:
        left -= armour.against_shot(victim, harm.piercing, victim.cover).amount
        left -= autofire.resisted(left, victim.stress_resistance) if harm.stress else 0
    left = max(0, left)
    if left < harm.amount:
        table.say(f"{victim.name}'s protection stops {harm.amount - left}")
    health.hurt(table, victim, *((0, left) if harm.stress else (left, 0)))
