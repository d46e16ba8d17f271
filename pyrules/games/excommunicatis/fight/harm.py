"""The moves on a stress track: harm that comes from no attack, the GM's corrections, and the extreme consequence."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import attrs

from pyrules.contracts.fight import Move
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import explain
from pyrules.core.fields import MAX_ITEMS, Flag, Whole, Word
from pyrules.core.records import Record, evolve
from pyrules.games.excommunicatis.fight.state import AbsorbedHarm, Fighter, FightState
from pyrules.games.excommunicatis.model.gear import NORMAL, Weapon
from pyrules.games.excommunicatis.rules.absorbing import (
    EXTREME,
    Absorption,
    Extreme,
    Out,
    absorb,
    cheapest,
    consequence_name,
    last_resort,
    ways,
    without,
)
from pyrules.games.excommunicatis.rules.recovery import healed
from pyrules.games.excommunicatis.rules.resolving_attacks import hit_with
from pyrules.games.excommunicatis.text.notes import PHRASES


def corrections(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the moves by which the GM corrects a fighter's stress and consequences."""

    def suffer(value: int) -> None:
        way = Absorption(consequences=(value,)) if value in me.consequences else Absorption(extreme=True)
        absorb(state, me, value, way)

    yield from name_extreme(state, me)
    free = {value: consequence_name(value).capitalize() for value in me.consequences}
    if me.may_take_extreme:
        free.setdefault(EXTREME, "Extreme consequence")
    if free:
        yield Move("Take a consequence", suffer, among=free, key="suffer")
    if taken := {place: f"{each.name} ({each.value})" for place, each in enumerate(me.used_consequences)}:
        yield Move("Recover from a consequence", partial(recover, state, me), among=taken, key="recover")
    if me.used_boxes:
        yield Move("Clear stress", partial(_clear, state, me), key="clear-stress")


def recover(state: FightState, me: Fighter, place: int) -> None:
    """Clear the consequence at that place on the sheet."""
    state.put(healed(me, lambda at, _: at == place))
    state.say(f"{me.name} recovers from {me.used_consequences[place].title}")


def _clear(state: FightState, me: Fighter) -> None:
    state.put(me.unstressed())
    state.say(f"{me.name}'s stress clears")


@attrs.frozen(kw_only=True)
class Harm(Record):
    """Harm that comes from no attack, such as a fall or a fire."""

    amount: Annotated[int, Whole("Amount", low=1)] = 3
    type: Annotated[str, Word("Damage type", hint="Such as normal, impact, fire or acid")] = NORMAL
    piercing: Annotated[int, Whole("Piercing")] = 0
    area: Annotated[bool, Flag("Hits each member of a mob", hint="As an explosion does")] = False


def deal(state: FightState, victim: Fighter, harm: Harm) -> None:
    """Deal harm that comes from no attack. The victim absorbs it in the cheapest way."""
    if victim.out:
        state.say(f"{victim.name} is already out of the fight")
        return
    weapon = Weapon(damage=harm.amount, type=harm.type, piercing=harm.piercing)
    hit = hit_with(weapon, victim, state.rulings.halving)
    state.show_working(*(f"{victim.name}: {line}" for line in explain(hit.steps(), PHRASES)))
    if stress := hit.stress(0):
        _take_harm(state, victim, stress, cheapest(victim, stress, by_each=harm.area))
    else:
        state.say(f"{victim.name} is unharmed")


def _take_harm(state: FightState, victim: Fighter, stress: int, way: Absorption) -> None:
    absorb(state, victim, stress, way)
    if victim.mob == 1 and (last_resort(victim, stress) if way.taken_out else not way.extreme):
        harmed = AbsorbedHarm(round=state.scene.round, stress=stress, box=way.box, consequences=way.consequences)
        state.change(victim, harmed=harmed)


def other_ways(state: FightState, me: Fighter) -> Iterator[Move]:
    """Offer to absorb harm in another way than the cheapest, for the rest of the round or until the next hit."""
    harmed = me.harmed
    if not harmed or harmed.round != state.scene.round or not (before := _before(me, harmed)):
        return
    choices = *ways(before, harmed.stress), *last_resort(before, harmed.stress)

    def absorb_again(place: int) -> None:
        state.put(before)
        state.say(f"{me.name} absorbs the harm another way")
        _take_harm(state, before, harmed.stress, choices[place])

    chosen = Absorption(harmed.box, harmed.consequences, taken_out=me.out is Out.TAKEN_OUT)
    others = {place: str(way).capitalize() for place, way in enumerate(choices) if way != chosen}
    if any(not choices[place].taken_out for place in others):
        yield Move(f"Absorb {me.name}'s {harmed.stress} stress another way", absorb_again, among=others, key="absorb")


def _before(me: Fighter, harmed: AbsorbedHarm) -> Fighter | None:
    """Return the fighter as they were before that harm, or None if what absorbed it has been changed since."""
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


@attrs.frozen(kw_only=True)
class Replacement(Record):
    """The form that names the aspect which an extreme consequence becomes."""


def name_extreme(state: FightState, me: Fighter) -> Iterator[Move]:
    """Offer to replace an aspect. [Base] It is never the high concept, [Ruling] which is the first on the sheet."""
    if me.extreme is not Extreme.UNNAMED:
        return
    among = {place: f"It replaces {aspect}" for place, aspect in enumerate(me.aspects) if place}
    if len(me.aspects) < MAX_ITEMS:
        among[len(me.aspects)] = "It replaces an aspect that this sheet does not list"
    label = f"Name {me.name}'s extreme consequence"
    yield Move(label, partial(_replace_aspect, state, me), among=among, form=Replacement(), key="name-extreme")


def _replace_aspect(state: FightState, me: Fighter, place: int, new: Replacement) -> None:
    if not new.name:
        raise ImpossibleError("Give the extreme consequence a name.")
    state.change(me, aspects=(*me.aspects[:place], new.name, *me.aspects[place + 1 :]), extreme=Extreme.USED)
    replaced = f", in place of {me.aspects[place]}" if place < len(me.aspects) else ""
    state.say(f"{me.name} now has the aspect {new.name}{replaced}")


def milestones(state: FightState) -> Iterator[Move]:
    """Offer a major milestone, if it would give anyone their slot back. [Base] The new aspect stays."""

    def reach() -> None:
        state.say("The party reaches a major milestone")
        for each in marked:
            state.change(each, extreme=None)
            state.say(f"{each.name} can take an extreme consequence again")

    if marked := [each for each in state.fighters.values() if each.extreme]:
        yield Move("Reach a major milestone", reach, key="milestone")
