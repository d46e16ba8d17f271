"""What happens out of turn: the GM's harm and mishaps, and time passing in a lull or between fights."""

import math
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.faces import read_faces
from pyrules.contracts.fight import Choices, Hindrance, Move, Urgent, names
from pyrules.core.dice import SIX
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Flag, Maybe, Text, Whole
from pyrules.core.records import Record, evolve
from pyrules.games.dancer.fight import first_aid
from pyrules.games.dancer.fight.skills import Skills
from pyrules.games.dancer.fight.state import Fighter, FightState
from pyrules.games.dancer.model.durations import ROUNDS_IN, Unit, duration, time_limit
from pyrules.games.dancer.roll import faces_up_to
from pyrules.games.dancer.rules import actions, armour, autofire, healing, health, initiative
from pyrules.games.dancer.rules.critical_injuries import INJURIES, check_d66, injure, roll_d66, suffer


class Source(StrEnum):
    """What kind of harm it is, which decides what protects from it."""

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
    """The form for a critical injury that the GM inflicts."""

    d66: Annotated[int | None, Maybe(Whole("Result on the d66", low=11, high=66), "Roll")] = None


@attrs.frozen(kw_only=True)
class RollOff(Record):
    """The form for the real dice of an initiative roll-off."""

    faces: Annotated[str, Text("Dice rolled", hint="Every face, such as 6 5 2")] = ""


def deal(state: FightState, victim: Fighter, harm: Harm) -> None:
    """Deal harm that comes from no attack.

    [Ruling] A blow meets protection as in melee, and a blast as gunfire does.
    """
    left = harm.amount
    if harm.source is Source.BLOW:
        left -= armour.net(armour.against_blow(victim), harm.piercing).amount
    elif harm.source is Source.BLAST:
        left -= armour.net(armour.against_shot(victim, victim.cover), harm.piercing).amount
        left -= autofire.resisted(left, victim.stress_resistance) if harm.stress else 0
    left = max(0, left)
    if left < harm.amount:
        state.say(f"{victim.name}'s protection stops {harm.amount - left}")
    if harm.stress:
        health.hurt(state, victim, stress=left)
    else:
        health.hurt(state, victim, damage=left)


def mishaps(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield what the GM can do to this fighter at any time."""
    yield critical_injury(state, me)
    yield Move("Stun", partial(actions.stun, state, me, 1), key="stun")
    for place, weapon in enumerate(me.weapons):
        if weapon.autofire and not (weapon.empty or weapon.jammed):
            for verb in ("empty", "jam"):
                label = f"{verb.title()} {weapon.noun}"
                do = partial(autofire.empty_or_jam, state, me, place, jam=verb == "jam")
                yield Move(label, do, "1 Darkness Point", affordable=state.scene.darkness > 0, key=f"{verb}-{place}")


def critical_injury(state: FightState, me: Fighter) -> Move:
    """Return the move by which someone suffers a row of the injury table."""
    rows = {"": "Roll d66 for me", **{str(d66): f"{d66} {injury.name}" for d66, injury in INJURIES.items()}}
    return Move(
        "Critical injury", partial(_injure, state, me), form=InjuryRoll(), key="injure", choices=lambda: {"d66": rows}
    )


def _injure(state: FightState, me: Fighter, roll: InjuryRoll) -> None:
    d66 = roll.d66 or roll_d66(state.random)
    check_d66(d66)
    wound = suffer(d66, state.random)
    injure(state, me, wound)
    state.say(*wound.consequences())
    if not state.is_fighting(me):
        # [Ruling] Outside a fight, a stun, a fall or a dropped weapon is over before the next one starts.
        state.put(evolve(me, injuries=state.now(me).injuries))


def roll_offs(state: FightState) -> Iterator[Move]:
    """Yield the move that enters real dice for a tied initiative, if there is a tie."""
    tied = sorted((each for group in initiative.ties(state) for each in group), key=lambda each: bool(each.roll_offs))
    if among := {each.id: f"{each.name}, {counted(initiative.dice(state, each), 'die', 'dice')}" for each in tied}:
        yield Move("Roll off with real dice", partial(_roll_off, state), among=among, form=RollOff(), key="roll-off")


def scene_moves(state: FightState) -> Iterator[Move]:
    """Yield what the GM can do to the whole scene."""
    yield from roll_offs(state)
    yield from party_moves(state)
    if worn := [each for each in state.fighters.values() if each.is_hurt and not each.dead]:
        restore = partial(_restore, state)
        yield Move("Restore hit and mind points", restore, among=names(worn), several=True, key="restore")


def _roll_off(state: FightState, roller: int, roll: RollOff) -> None:
    """Take real dice, before the fight starts or in place of the app's."""
    fighter = state.fighters[roller]
    try:
        thrown = read_faces(roll.faces, faces_up_to(SIX), {initiative.dice(state, fighter)}, "faces")
        state.say(initiative.record(state, fighter, thrown))
    except MalformedError as error:
        raise ImpossibleError(f"Dice rolled: {error.cause}.") from None


def _restore(state: FightState, rested: tuple[int, ...]) -> None:
    if not rested:
        raise ImpossibleError("Pick who recovers.")
    for fighter in (state.fighters[each] for each in rested):
        state.change(fighter, hp=None, mp=None)
        state.say(f"{fighter.name} is back to full hit and mind points")


@attrs.frozen(kw_only=True)
class Interval(Record):
    """The form that asks how much time passes."""

    days: Annotated[int, Whole("Days", high=999)] = 0
    hours: Annotated[int, Whole("Hours", high=999)] = 0
    minutes: Annotated[int, Whole("Minutes", high=999)] = 0
    rounds: Annotated[int, Whole("Rounds", high=99)] = 0
    resting: Annotated[bool, Flag("Resting", hint="Mind points come back only with rest")] = True
    let_die: Annotated[bool, Flag("Even if someone dies")] = False


def ailments(fighter: Fighter) -> Iterator[str]:
    """Yield what is wrong with the fighter, and for how long."""
    if fighter.dead:
        yield "Dead"
        return
    if fighter.dies_in is not None:
        yield Urgent(f"Dies in {time_limit(fighter.dies_in)} without first aid")
    recovers = healing.can_recover(fighter)
    if fighter.is_broken:
        wait = duration(fighter.recovers_in) if fighter.recovers_in else "d6 hours"
        yield Urgent(f"Broken: gets up in {wait}" if recovers else "Broken")
    tracks = (
        ("hit point", fighter.hit_points, fighter.full_hit_points, ""),
        ("mind point", fighter.mind_points, fighter.full_mind_points, " of rest"),
    )
    for noun, left, full, need in tracks:
        if left < full:
            outlook = f": full in {duration(healing.rounds_to_regain(fighter, full - left))}{need}"
            yield f"{left} of {counted(full, noun)}" + (outlook if recovers and not fighter.is_broken else "")
    if fighter.is_unconscious:
        yield f"Unconscious for {duration(max(each.out_for for each in fighter.injuries))}"
    for each in fighter.injuries:
        yield f"{each.injury.name}: heals in {duration(each.heals_in)}"


def party_moves(state: FightState) -> Iterator[Move]:
    """Yield first aid for the dying, then time, which warns of them, and then skill rolls."""
    yield from (aid := tuple(first_aid.for_the_dying(state)))
    warning = Hindrance(deaths, aid) if (deaths := _deaths(state)) else None
    wait, unasked = partial(_let_time_pass, state), [] if state.scene.round else ["rounds"]
    choices: Choices = {key: {} for key in unasked}
    yield Move("Let time pass", wait, form=Interval(), warning=warning, key="wait", choices=lambda: choices)
    yield from Skills(state).party_moves()


def _let_time_pass(state: FightState, interval: Interval) -> None:
    units = {Unit.DAY: interval.days, Unit.HOUR: interval.hours, Unit.MINUTE: interval.minutes}
    rounds = interval.rounds + sum(number * ROUNDS_IN[unit] for unit, number in units.items())
    if not rounds:
        raise ImpossibleError("Say how much time passes.")
    if not interval.let_die and (deaths := _deaths(state, rounds)):
        raise ImpossibleError(f'{deaths} Give first aid, or tick "Even if someone dies".')
    spans = [counted(number, unit) for unit, number in [*units.items(), ("round", interval.rounds)] if number]
    state.say(f"Time passes: {', '.join(spans)}")
    healing.pass_time(state, rounds)
    state.set(suppressions=())
    for fighter in list(state.fighters.values()):
        fighter = state.change(fighter, stunned=max(0, fighter.stunned - rounds))
        healing.recover(state, fighter, rounds, resting=interval.resting)


def _deaths(state: FightState, within: float = math.inf) -> str:
    """Return a sentence for each fighter who would die of a fatal injury within that many rounds."""
    return " ".join(
        f"{each.name} dies in {time_limit(each.dies_in)} without first aid."
        for each in state.fighters.values()
        if each.dies_in is not None and each.dies_in <= within and not each.dead
    )
