"""Time passing, in a lull or between fights, and the state that it finds a fighter in."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.contracts.fight import Choices, Hindrance, Move, Urgent
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.fields import Flag, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.fight import first_aid
from pyrules.games.dancer.fight.skills import Skills
from pyrules.games.dancer.fight.state import Fighter, FightState
from pyrules.games.dancer.model.durations import ROUNDS_IN, Unit, duration, time_limit
from pyrules.games.dancer.rules import healing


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
    yield Move("Let time pass", wait, form=Interval(), warning=warning, key="wait", choices=choices)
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
