"""Offering and rolling first aid."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.contracts.fight import Move
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.fields import Flag, Maybe, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.model.scenario import Pray
from pyrules.games.dancer.roll.hands import Hand
from pyrules.games.dancer.rules import actions, darkness
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.rules.healing import FIRST_AID_POINTS, aid_pool, revive, stabilise


@attrs.frozen(kw_only=True)
class AidRoll(Record):
    sixes: Annotated[int | None, Maybe(Whole("Sixes rolled at the table"), "Roll")] = None
    pray: Annotated[bool, Flag("Pray", hint="If the app rolls, only when the roll fails")] = False


def moves(table: Table, medic: Fighter) -> Iterator[Move]:
    living = [each for each in table.fighters.values() if not each.dead]
    dying = {
        each.id: f"{each.name}: {worst.injury.name}, {_dice(aid_pool(medic, worst))}"
        for each in living
        if (worst := each.most_urgent)
    }
    broken = {each.id: f"{each.name}, {_dice(aid_pool(medic))}" for each in living if not each.hit_points}
    offers = ("stabilise", "stop a fatal injury", _stabilise, dying), ("revive", "revive", _revive, broken)
    for key, label, treat, patients in offers:
        if patients:
            move = Move(f"First aid: {label}", partial(treat, table, medic.id), among=patients, form=AidRoll(), key=key)
            yield table.priced(medic, FIRST_AID_POINTS, move)


def for_the_dying(table: Table) -> Iterator[Move]:
    """A move for each patient, by whoever is picked from those who could give it now: friends and the skilled first."""
    standing = (each for each in table.fighters.values() if not (each.is_down or each.grappled))
    able = [each for each in standing if actions.can_afford(table, each, FIRST_AID_POINTS)]
    for patient in table.fighters.values():
        if able and not patient.dead and (worst := patient.most_urgent):
            ranked = sorted(able, key=lambda each: (each.side is not patient.side, -aid_pool(each).size.amount))
            medics = {each.id: f"{each.name}, {_dice(aid_pool(each, worst))}" for each in ranked}
            treat = partial(_send, table, patient.id)
            yield Move(f"First aid for {patient.name}", treat, among=medics, form=AidRoll(), key=f"aid-{patient.id}")


def _dice(pool: Pool) -> str:
    return "a desperation roll" if pool.is_desperate else counted(pool.dice, "die", "dice")


def _send(table: Table, patient_id: int, medic_id: int, roll: AidRoll) -> None:
    _stabilise(table, medic_id, patient_id, roll)


def _stabilise(table: Table, medic_id: int, patient_id: int, roll: AidRoll) -> None:
    medic, patient = table.fighters[medic_id], table.fighters[patient_id]
    if (worst := patient.most_urgent) and _successes(table, medic, patient, aid_pool(medic, worst), roll):
        stabilise(table, patient, worst)


def _revive(table: Table, medic_id: int, patient_id: int, roll: AidRoll) -> None:
    medic, patient = table.fighters[medic_id], table.fighters[patient_id]
    if successes := _successes(table, medic, patient, aid_pool(medic), roll):
        revive(table, patient, successes)


def _successes(table: Table, medic: Fighter, patient: Fighter, pool: Pool, roll: AidRoll) -> int:
    if roll.pray and not darkness.can_pay(medic, table.scene.darkness):
        raise ImpossibleError(f"The GM has no Darkness Point for {medic.name}'s reroll.")
    if (roll.sixes or 0) > (most := pool.dice_with_prayer if roll.pray else pool.dice):
        raise ImpossibleError(f"This roll has only {counted(most, 'die', 'dice')}.")
    actions.spend(table, medic, FIRST_AID_POINTS)
    sixes, prayed = roll.sixes, roll.pray
    if sixes is None:
        roller = attrs.evolve(medic, pray=Pray.ON_MISS if roll.pray else Pray.NEVER)
        hand = Hand(pool._replace(roller=roller)).played(table.random)
        sixes, prayed = hand.sixes, hand.prayed
    table.say(f"{medic.name} gives {patient.name} first aid: {counted(sixes, 'six', 'sixes')} on {_dice(pool)}")
    if prayed:
        darkness.pay_for_prayer(table, medic)
    if not pool.successes(sixes):
        table.say("It fails")
    return pool.successes(sixes)
