"""Harm that comes from no attack, and the GM's corrections to a stress track."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.contracts.fight import Move
from pyrules.core.facts import explain
from pyrules.core.fields import Flag, Whole, Word
from pyrules.core.records import Record, evolve
from pyrules.games.excommunicatis.fight import extreme
from pyrules.games.excommunicatis.fight.state import AbsorbedHarm, Fighter, Table
from pyrules.games.excommunicatis.model.gear import NORMAL, Weapon
from pyrules.games.excommunicatis.rules.absorbing import (
    EXTREME,
    Absorption,
    Out,
    absorb,
    cheapest,
    consequence_name,
    last_resort,
    ways,
    without,
)
from pyrules.games.excommunicatis.rules.recovery import healed
from pyrules.games.excommunicatis.rules.resolving_attacks import dealt
from pyrules.games.excommunicatis.text.wording import PHRASES


def corrections(table: Table, me: Fighter) -> Iterator[Move]:
    def suffer(value: int) -> None:
        way = Absorption(consequences=(value,)) if value in me.consequences else Absorption(extreme=True)
        absorb(table, me, value, way)

    yield from extreme.moves(table, me)
    free = {value: consequence_name(value).capitalize() for value in me.consequences}
    if me.may_take_extreme:
        free.setdefault(EXTREME, "Extreme consequence")
    if free:
        yield Move("Take a consequence", suffer, among=free, key="suffer")
    if taken := {place: f"{each.name} ({each.value})" for place, each in enumerate(me.used_consequences)}:
        yield Move("Recover from a consequence", partial(_recover, table, me), among=taken, key="recover")
    if me.used_boxes:
        yield Move("Clear stress", partial(_clear, table, me), key="clear-stress")


def _recover(table: Table, me: Fighter, place: int) -> None:
    table.put(healed(me, lambda at, _: at == place))
    table.say(f"{me.name} recovers from {me.used_consequences[place].title}")


def _clear(table: Table, me: Fighter) -> None:
    table.put(me.unstressed())
    table.say(f"{me.name}'s stress clears")


@attrs.frozen(kw_only=True)
class Harm(Record):
    amount: Annotated[int, Whole("Amount", low=1)] = 3
    type: Annotated[str, Word("Damage type", hint="Such as normal, impact, fire or acid")] = NORMAL
    piercing: Annotated[int, Whole("Piercing")] = 0
    area: Annotated[bool, Flag("Hits each member of a mob", hint="As an explosion does")] = False


def deal(table: Table, victim: Fighter, harm: Harm) -> None:
    if victim.out:
        table.say(f"{victim.name} is already out of the fight")
        return
    weapon = Weapon(damage=harm.amount, type=harm.type, piercing=harm.piercing)
    stress, steps = dealt(weapon, victim, (), table.rulings.halving)
    table.show_working(*(f"{victim.name}: {line}" for line in explain(steps, PHRASES)))
    if stress:
        _take_harm(table, victim, stress, cheapest(victim, stress, by_each=harm.area))
    else:
        table.say(f"{victim.name} is unharmed")


def _take_harm(table: Table, victim: Fighter, stress: int, way: Absorption) -> None:
    absorb(table, victim, stress, way)
    if victim.mob == 1 and (last_resort(victim, stress) if way.taken_out else not way.extreme):
        harmed = AbsorbedHarm(round=table.scene.round, stress=stress, box=way.box, consequences=way.consequences)
        table.change(victim, harmed=harmed)


def other_ways(table: Table, me: Fighter) -> Iterator[Move]:
    """Offer to absorb harm in another way than the cheapest, for the rest of the round or until the next hit."""
    harmed = me.harmed
    if not harmed or harmed.round != table.scene.round or not (before := _before(me, harmed)):
        return
    choices = *ways(before, harmed.stress), *last_resort(before, harmed.stress)

    def absorb_again(place: int) -> None:
        table.put(before)
        table.say(f"{me.name} absorbs the harm another way")
        _take_harm(table, before, harmed.stress, choices[place])

    chosen = Absorption(harmed.box, harmed.consequences, taken_out=me.out is Out.TAKEN_OUT)
    others = {place: str(way).capitalize() for place, way in enumerate(choices) if way != chosen}
    if any(not choices[place].taken_out for place in others):
        yield Move(f"Absorb {me.name}'s {harmed.stress} stress another way", absorb_again, among=others, key="absorb")


def _before(me: Fighter, harmed: AbsorbedHarm) -> Fighter | None:
    """The fighter without that harm, unless what absorbed it has been changed since."""
    box, kept = (harmed.box,) if harmed.box else (), len(me.used_consequences) - len(harmed.consequences)
    was_absorbed = bool(harmed.box or harmed.consequences)
    if me.out is not (None if was_absorbed else Out.TAKEN_OUT):
        return None
    if not set(box) <= set(me.used_boxes) or me.taken_consequences[max(0, kept) :] != harmed.consequences:
        return None
    return evolve(
        me,
        out=None,
        stress_boxes=tuple(sorted((*me.stress_boxes, *box))),
        used_boxes=without(me.used_boxes, box),
        consequences=tuple(sorted((*me.consequences, *harmed.consequences))),
        used_consequences=me.used_consequences[:kept],
    )
