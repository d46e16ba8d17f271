"""First aid: stopping a fatal injury, or getting a broken character up."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import replaced
from pyrules.contracts.fight import Move
from pyrules.core.dice import SIX, roll_d6
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, counted
from pyrules.core.fields import Flag, Maybe, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.fight import costs
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.injuries import Trait
from pyrules.games.dancer.pools import Pool
from pyrules.games.dancer.text.notes import Note

FIRST_AID_POINTS = 3


@attrs.frozen(kw_only=True)
class AidRoll(Record):
    sixes: Annotated[int | None, Maybe(Whole("Sixes rolled at the table"), "Roll")] = None
    pray: Annotated[bool, Flag("Pray", hint="If the app rolls, only when the roll fails")] = False


def moves(table: Table, medic: Fighter) -> Iterator[Move]:
    living = [each for each in table.fighters.values() if not each.dead]
    dying = {
        each.id: f"{each.name}: {worst.name}, {_dice(_pool(medic, worst.aid))}"
        for each in living
        if (place := _most_urgent(each)) is not None and (worst := each.injuries[place].injury)
    }
    broken = {each.id: f"{each.name}, {_dice(_pool(medic))}" for each in living if not each.hit_points}
    for label, treat, patients in (("stop a fatal injury", _stabilise, dying), ("revive", _revive, broken)):
        if patients:
            move = Move(f"First aid: {label}", partial(treat, table, medic), among=patients, form=AidRoll())
            yield costs.priced(table, medic, FIRST_AID_POINTS, move)


def for_the_dying(table: Table) -> Iterator[Move]:
    """A move for each patient, by whoever is picked from those who could give it now, the most skilled first."""
    able = [each for each in table.fighters.values() if not (each.is_down or each.grappled)]
    able = [each for each in able if each.points >= FIRST_AID_POINTS or not table.scene.round]
    able.sort(key=lambda each: -_pool(each).size.amount)
    for patient in table.fighters.values():
        if able and not patient.dead and (place := _most_urgent(patient)) is not None:
            aid = patient.injuries[place].injury.aid
            medics = {
                each.id: f"{each.name}, {_dice(_pool(each, aid))}"
                for each in sorted(able, key=lambda each: each.side is not patient.side)
            }
            yield Move(f"First aid for {patient.name}", partial(_send, table, patient), among=medics, form=AidRoll())


def _send(table: Table, patient: Fighter, medic_id: int, roll: AidRoll) -> None:
    _stabilise(table, table.fighters[medic_id], patient.id, roll)


def _most_urgent(patient: Fighter) -> int | None:
    limits = [(each.fatal_in, place) for place, each in enumerate(patient.injuries) if each.fatal_in is not None]
    return min(limits)[1] if limits else None


def _pool(medic: Fighter, modifier: int = 0) -> Pool:
    size = medic.wits + medic.medicurgy + medic.dice_for(Trait.WITS, Trait.ADVANCED) + modifier
    return Pool(Fact(Note.POOL, size), medic)


def _dice(pool: Pool) -> str:
    return "a desperation roll" if pool.is_desperate else counted(pool.dice, "die", "dice")


def _stabilise(table: Table, medic: Fighter, patient_id: int, roll: AidRoll) -> None:
    patient = table.fighters[patient_id]
    place = _most_urgent(patient) or 0
    injury = patient.injuries[place].injury
    if _successes(table, medic, patient, _pool(medic, injury.aid), roll):
        table.change(patient, injuries=replaced(patient.injuries, place, fatal_in=None))
        table.say(f"{patient.name} will survive {injury.name}")


def _revive(table: Table, medic: Fighter, patient_id: int, roll: AidRoll) -> None:
    patient = table.fighters[patient_id]
    if successes := _successes(table, medic, patient, _pool(medic), roll):
        revived = table.change(patient, hp=min(successes, patient.full_hit_points))
        table.say(f"{patient.name} is back to {counted(revived.hit_points, 'hit point')}")


def _successes(table: Table, medic: Fighter, patient: Fighter, pool: Pool, roll: AidRoll) -> int:
    if roll.pray and not costs.may_pray(medic, table.scene.darkness):
        raise ImpossibleError(f"The GM has no Darkness Point for {medic.name}'s reroll.")
    if (roll.sixes or 0) > (most := pool.dice + medic.prayer_bonus * roll.pray):
        raise ImpossibleError(f"This roll has only {counted(most, 'die', 'dice')}.")
    costs.spend(table, medic, FIRST_AID_POINTS)
    sixes = roll_d6(pool.dice, table.random).count(SIX) if roll.sixes is None else roll.sixes
    prays = roll.pray and (roll.sixes is not None or not pool.successes(sixes))
    if prays and roll.sixes is None:
        sixes += roll_d6(pool.dice - sixes + medic.prayer_bonus, table.random).count(SIX)
    table.say(f"{medic.name} gives {patient.name} first aid: {counted(sixes, 'six', 'sixes')} on {_dice(pool)}")
    if prays:
        costs.pay_for_prayer(table, medic)
    if not pool.successes(sixes):
        table.say("It fails")
    return pool.successes(sixes)
