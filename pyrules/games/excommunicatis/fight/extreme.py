"""What follows an extreme consequence: it replaces an aspect, and its slot comes back at a major milestone."""

from collections.abc import Iterator
from functools import partial

import attrs

from pyrules.contracts.fight import Move
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import MAX_ITEMS
from pyrules.core.records import Record
from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.rules.absorbing import Extreme


@attrs.frozen(kw_only=True)
class Replacement(Record):
    """Its name is the new aspect."""


def moves(state: FightState, me: Fighter) -> Iterator[Move]:
    """Offer to replace an aspect. [Base] It is never the high concept, [Ruling] which is the first on the sheet."""
    if me.extreme is not Extreme.UNNAMED:
        return
    among = {place: f"It replaces {aspect}" for place, aspect in enumerate(me.aspects) if place}
    if len(me.aspects) < MAX_ITEMS:
        among[len(me.aspects)] = "It replaces an aspect that this sheet does not list"
    label = f"Name {me.name}'s extreme consequence"
    yield Move(label, partial(_replace, state, me), among=among, form=Replacement(), key="name-extreme")


def _replace(state: FightState, me: Fighter, place: int, new: Replacement) -> None:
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
