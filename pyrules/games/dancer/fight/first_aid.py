"""Offering and rolling first aid."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Annotated, NamedTuple

import attrs

from pyrules.contracts.fight import Move
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.fields import Flag, Maybe, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.fight.state import Fighter, FightState
from pyrules.games.dancer.model.scenario import Pray
from pyrules.games.dancer.roll.hands import Hand
from pyrules.games.dancer.rules import actions, darkness
from pyrules.games.dancer.rules.critical_injuries import Suffered
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.rules.healing import FIRST_AID_POINTS, aid_pool, may_give_aid, revive, stabilise


@attrs.frozen(kw_only=True)
class AidRoll(Record):
    """The form for a first-aid roll."""

    sixes: Annotated[int | None, Maybe(Whole("Sixes rolled at the table"), "Roll")] = None
    pray: Annotated[bool, Flag("Pray", hint="If the app rolls, only when the roll fails")] = False


class Treatment(NamedTuple):
    """One of the two things that first aid can do."""

    key: str
    label: str
    is_needed: Callable[[Fighter], bool]
    # The fatal injury that it treats. Without one, it brings the broken round.
    injury: Callable[[Fighter], Suffered | None]


STABILISE = Treatment(
    "stabilise", "stop a fatal injury", lambda who: who.dies_in is not None, lambda who: who.most_urgent
)
REVIVE = Treatment("revive", "revive", lambda who: not who.hit_points, lambda _: None)

# A medic and a patient, by the id of whichever of the two is picked.
Pairs = dict[int, tuple[Fighter, Fighter]]


def moves(state: FightState, medic: Fighter) -> Iterator[Move]:
    """Yield the first aid that this medic can give on their turn."""
    for treatment in (STABILISE, REVIVE):
        patients = (each for each in state.fighters.values() if treatment.is_needed(each) and not each.dead)
        if pairs := {each.id: (medic, each) for each in patients}:
            label = f"First aid: {treatment.label}"
            if may_give_aid(state, medic):
                yield state.priced(medic, FIRST_AID_POINTS, _move(state, treatment, pairs, label, treatment.key))
            else:
                yield _untrained(label, treatment.key)


def for_the_dying(state: FightState) -> Iterator[Move]:
    """Yield a move of first aid for each fighter who has a fatal injury."""
    for patient in state.fighters.values():
        yield from _by_anyone(state, STABILISE, patient, f"First aid for {patient.name}", f"aid-{patient.id}")


def care(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the first aid that anyone can give this patient."""
    for treatment in (STABILISE, REVIVE):
        yield from _by_anyone(state, treatment, me, f"First aid: {treatment.label}", treatment.key)


def _by_anyone(state: FightState, treatment: Treatment, patient: Fighter, label: str, key: str) -> Iterator[Move]:
    """Yield the treatment with a choice of medic, from those who could give it now: friends and the skilled first."""
    if treatment.is_needed(patient) and not patient.dead:
        standing = (each for each in state.fighters.values() if not (each.is_down or each.grappled))
        able = [each for each in standing if actions.can_afford(state, each, FIRST_AID_POINTS)]
        able.sort(key=lambda each: (each.side is not patient.side, -aid_pool(each).size.amount))
        if pairs := {each.id: (each, patient) for each in able if may_give_aid(state, each)}:
            yield _move(state, treatment, pairs, label, key)
        elif able:
            yield _untrained(label, key)


def _untrained(label: str, key: str) -> Move:
    """Return first aid as a move that cannot be made, and says why."""

    def refuse() -> None:
        raise ImpossibleError("First aid needs Medicurgy. A house rule can allow it on Wits alone.")

    return Move(label, refuse, "needs Medicurgy", affordable=False, key=key)


def _move(state: FightState, treatment: Treatment, pairs: Pairs, label: str, key: str) -> Move:
    def pool(picked: int, *, prays: bool = False) -> Pool:
        medic, patient = pairs[picked]
        return aid_pool(attrs.evolve(medic, pray=Pray.ON_MISS if prays else Pray.NEVER), treatment.injury(patient))

    def treat(picked: int, roll: AidRoll) -> None:
        medic, patient = pairs[picked]
        if successes := _successes(state, medic, patient, pool(picked, prays=roll.pray), roll):
            if fatal := treatment.injury(patient):
                stabilise(state, patient, fatal)
            else:
                revive(state, patient, successes)

    def odds(picked: int, roll: AidRoll) -> dict[str, Fraction]:
        return {"It works": pool(picked, prays=roll.pray).chance()}

    def choice(picked: int) -> str:
        who, patient = state.fighters[picked], pairs[picked][1]
        fatal = treatment.injury(patient) if who is patient else None
        return who.name + (f": {fatal.injury.name}" if fatal else "") + f", {_dice(pool(picked))}"

    return Move(label, treat, among={each: choice(each) for each in pairs}, form=AidRoll(), key=key, odds=odds)


def _dice(pool: Pool) -> str:
    return "a desperation roll" if pool.is_desperate else counted(pool.dice, "die", "dice")


def _successes(state: FightState, medic: Fighter, patient: Fighter, pool: Pool, roll: AidRoll) -> int:
    if roll.pray and not darkness.can_pay(medic, state.scene.darkness):
        raise ImpossibleError(f"The GM has no Darkness Point for {medic.name}'s reroll.")
    if (roll.sixes or 0) > (most := pool.dice_with_prayer if roll.pray else pool.dice):
        raise ImpossibleError(f"This roll has only {counted(most, 'die', 'dice')}.")
    actions.spend(state, medic, FIRST_AID_POINTS)
    sixes, prayed = roll.sixes, roll.pray
    if sixes is None:
        hand = Hand(pool).played(state.random)
        sixes, prayed = hand.sixes, hand.prayed
    state.say(f"{medic.name} gives {patient.name} first aid: {counted(sixes, 'six', 'sixes')} on {_dice(pool)}")
    if prayed:
        darkness.pay_for_prayer(state, medic)
    if not pool.successes(sixes):
        state.say("It fails")
    return pool.successes(sixes)
