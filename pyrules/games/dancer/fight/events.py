"""What the GM can do to one fighter or to all of them, out of turn."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import replaced
from pyrules.contracts.fight import Hindrance, Move, names
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.core.fields import Flag, Maybe, Whole
from pyrules.core.records import Record
from pyrules.games.dancer.fight import costs, first_aid, health, initiative
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.injuries import Unit, check_d66, roll_d66, suffer


@attrs.frozen(kw_only=True)
class InjuryRoll(Record):
    d66: Annotated[int | None, Maybe(Whole("Row of the table", low=11, high=66), "Roll")] = None


@attrs.frozen(kw_only=True)
class Interval(Record):
    rounds: Annotated[int, Whole("Rounds", high=99)] = 0
    minutes: Annotated[int, Whole("Minutes", high=999)] = 0
    hours: Annotated[int, Whole("Hours", high=999)] = 0
    days: Annotated[int, Whole("Days", high=999)] = 0
    let_die: Annotated[bool, Flag("Even if someone dies")] = False


def mishaps(table: Table, me: Fighter) -> Iterator[Move]:
    yield Move("Critical injury", partial(_injure, table, me), form=InjuryRoll())
    yield Move("Stun", partial(health.stun, table, me, 1))
    for place, weapon in enumerate(me.weapons):
        if weapon.autofire and not (weapon.empty or weapon.jammed):
            for verb, state in (("Empty", "empty"), ("Jam", "jammed")):
                spoil = partial(_spoil, table, me, place, state)
                yield Move(
                    f"{verb} {weapon.name or 'weapon'}", spoil, "1 Darkness Point", affordable=table.scene.darkness > 0
                )


def _injure(table: Table, me: Fighter, roll: InjuryRoll) -> None:
    d66 = roll.d66 or roll_d66(table.random)
    check_d66(d66)
    wound = suffer(d66, table.random)
    health.injure(table, me, wound)
    table.say(*wound.consequences())


def _spoil(table: Table, me: Fighter, place: int, state: str) -> None:
    table.change(me, weapons=replaced(me.weapons, place, **{state: True}))
    table.say(f"{me.name}'s {me.weapons[place].name or 'weapon'} is {state}")
    costs.spend_darkness(table, "that")
    if (fire := table.suppression_by(me)) and fire.weapon == place:
        table.put_suppression(me.id, None)


def scene_moves(table: Table) -> Iterator[Move]:
    yield from initiative.moves(table)
    yield from (aid := tuple(first_aid.for_the_dying(table)))
    warning = Hindrance(deaths, aid) if (deaths := _deaths(table)) else None
    yield Move("Let time pass", partial(_let_time_pass, table), form=Interval(), warning=warning)
    if worn := [each for each in table.fighters.values() if each.is_worn and not each.dead]:
        yield Move("Restore hit and mind points", partial(_restore, table), among=names(worn), several=True)


def _let_time_pass(table: Table, interval: Interval) -> None:
    units = {Unit.MINUTE: interval.minutes, Unit.HOUR: interval.hours, Unit.DAY: interval.days}
    rounds = interval.rounds + sum(number * health.ROUNDS_IN[unit] for unit, number in units.items())
    if not rounds:
        raise ImpossibleError("Say how much time passes.")
    if not interval.let_die and (deaths := _deaths(table, rounds)):
        raise ImpossibleError(f'{deaths} Give first aid, or tick "Even if someone dies".')
    spans = [counted(number, unit) for unit, number in reversed([("round", interval.rounds), *units.items()]) if number]
    table.say(f"Time passes: {', '.join(spans)}")
    health.pass_time(table, rounds)
    _outlast(table, rounds)


def _deaths(table: Table, within: float = math.inf) -> str:
    """Who would die of a fatal injury within that many rounds."""
    return " ".join(
        f"{each.name} dies in {health.duration(each.dies_in)} without first aid."
        for each in table.fighters.values()
        if each.dies_in is not None and each.dies_in <= within and not each.dead
    )


def _outlast(table: Table, rounds: int) -> None:
    """Stun and suppressing fire last only for rounds."""
    table.set(suppressions=())
    for fighter in [each for each in table.fighters.values() if each.stunned]:
        table.change(fighter, stunned=max(0, fighter.stunned - rounds))


def _restore(table: Table, rested: tuple[int, ...]) -> None:
    if not rested:
        raise ImpossibleError("Pick who recovers.")
    for fighter in (table.fighters[each] for each in rested):
        table.change(fighter, hp=None, mp=None)
        table.say(f"{fighter.name} is back to full hit and mind points")
