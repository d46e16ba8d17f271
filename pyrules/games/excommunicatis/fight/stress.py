"""Stress and consequences, harm that comes from no attack, and the ways out of a fight."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.contracts.fight import Move
from pyrules.core.facts import counted, explain
from pyrules.core.fields import Whole, Word
from pyrules.core.records import Record
from pyrules.games.excommunicatis import damage
from pyrules.games.excommunicatis.absorbing import CONSEQUENCE_NAMES, Absorption, cheapest, ways, without
from pyrules.games.excommunicatis.fight.invokes import grant_free_invokes
from pyrules.games.excommunicatis.fight.state import Fighter, Harmed, Out, Table
from pyrules.games.excommunicatis.model.character import MAX_POINTS, Consequence
from pyrules.games.excommunicatis.model.gear import NORMAL, Weapon
from pyrules.games.excommunicatis.text.wording import PHRASES


def consequence(value: int) -> Consequence:
    """Named by its weight, until the table names it better."""
    return Consequence(name=f"{CONSEQUENCE_NAMES.get(value, '')} consequence".strip().capitalize(), value=value)


def absorb(table: Table, victim: Fighter, stress: int, way: Absorption, inflicter: Fighter | None = None) -> None:
    if not stress:
        return
    victim = table.change(victim, harmed=None)
    table.say(f"{victim.name} takes {stress} stress: {way}")
    if way.taken_out:
        table.change(victim, out=Out.TAKEN_OUT)
        return
    taken = [consequence(value) for value in way.consequences]
    table.change(
        victim,
        stress_boxes=without(victim.stress_boxes, way.boxes),
        used_boxes=(*victim.used_boxes, *way.boxes),
        consequences=without(victim.consequences, way.consequences),
        used_consequences=(*victim.used_consequences, *taken),
    )
    if inflicter:
        for each in taken:
            grant_free_invokes(table, inflicter, f"{victim.name}'s {each.name.lower()}", 1)


def concessions(table: Table, me: Fighter) -> Iterator[Move]:
    if table.scene.round and not me.out:
        yield Move("Concede", partial(_concede, table, me))


def _concede(table: Table, fighter: Fighter) -> None:
    """Fate Core pays a fate point for it, and one more for each consequence taken in this fight."""
    earned = 1 + max(0, len(fighter.used_consequences) - fighter.old_consequences)
    table.change(fighter, out=Out.CONCEDED, fate_points=min(MAX_POINTS, fighter.fate_points + earned))
    table.say(f"{fighter.name} concedes, and gains {counted(earned, 'fate point')}")


def mishaps(table: Table, me: Fighter) -> Iterator[Move]:
    if me.consequences:
        free = {value: consequence(value).name for value in me.consequences}
        yield Move("Take a consequence", partial(_suffer, table, me), among=free)
    if me.used_consequences:
        taken = {place: f"{each.name} ({each.value})" for place, each in enumerate(me.used_consequences)}
        yield Move("Recover from a consequence", partial(_recover, table, me), among=taken)
    if me.used_boxes:
        yield Move("Clear stress", partial(_clear, table, me))


def _suffer(table: Table, me: Fighter, value: int) -> None:
    absorb(table, me, value, Absorption(consequences=(value,)))


def _recover(table: Table, me: Fighter, place: int) -> None:
    taken = me.used_consequences
    healed = attrs.evolve(me, used_consequences=(*taken[:place], *taken[place + 1 :]))
    table.fighters[me.id] = healed.following(me)
    table.change(me, old_consequences=me.old_consequences - (place < me.old_consequences))
    table.say(f"{me.name} recovers from {taken[place].name or 'a consequence'}")


def _clear(table: Table, me: Fighter) -> None:
    table.fighters[me.id] = me.unstressed()
    table.say(f"{me.name}'s stress clears")


@attrs.frozen(kw_only=True)
class Harm(Record):
    amount: Annotated[int, Whole("Amount", low=1)] = 3
    type: Annotated[str, Word("Damage type", hint="Such as normal, impact, fire or acid")] = NORMAL
    piercing: Annotated[int, Whole("Piercing")] = 0


def deal(table: Table, victim: Fighter, harm: Harm) -> None:
    if victim.out:
        table.say(f"{victim.name} is already out of the fight")
        return
    weapon = Weapon(damage=harm.amount, type=harm.type, piercing=harm.piercing)
    stress, steps = damage.harm(weapon, victim, (), table.rulings.halving)
    table.show_working(*(f"{victim.name}: {line}" for line in explain(steps, PHRASES)))
    if stress:
        _take_harm(table, victim, stress, cheapest(victim, stress))
    else:
        table.say(f"{victim.name} is unharmed")


def _take_harm(table: Table, victim: Fighter, stress: int, way: Absorption) -> None:
    absorb(table, victim, stress, way)
    if not way.taken_out:
        harmed = Harmed(round=table.scene.round, stress=stress, box=way.box, consequences=way.consequences)
        table.change(victim, harmed=harmed)


def second_thoughts(table: Table, me: Fighter) -> Iterator[Move]:
    """Harm is absorbed the cheapest way. For the rest of the round, or until the next hit, that can be changed."""
    harmed = me.harmed
    if not harmed or me.out or harmed.round != table.scene.round or not (before := _before(me, harmed)):
        return
    choices = ways(before, harmed.stress)

    def absorb_again(place: int) -> None:
        table.fighters[me.id] = before
        table.say(f"{me.name} absorbs the harm another way")
        _take_harm(table, before, harmed.stress, choices[place])

    chosen = Absorption(harmed.box, harmed.consequences)
    others = {place: str(way).capitalize() for place, way in enumerate(choices) if way != chosen}
    if len(others) > 1:
        yield Move(f"Absorb {me.name}'s {harmed.stress} stress another way", absorb_again, among=others)


def _before(me: Fighter, harmed: Harmed) -> Fighter | None:
    """The fighter without that harm, unless what absorbed it has been changed since."""
    box, kept = (harmed.box,) if harmed.box else (), len(me.used_consequences) - len(harmed.consequences)
    if not set(box) <= set(me.used_boxes) or me.taken_consequences[max(0, kept) :] != harmed.consequences:
        return None
    return attrs.evolve(
        me,
        stress_boxes=tuple(sorted((*me.stress_boxes, *box))),
        used_boxes=without(me.used_boxes, box),
        consequences=tuple(sorted((*me.consequences, *harmed.consequences))),
        used_consequences=me.used_consequences[:kept],
    )
