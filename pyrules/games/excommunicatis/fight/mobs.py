"""Gathering like NPCs into a mob, and splitting one. [Ruling] Both are the GM's word, and cost nothing."""

from collections.abc import Iterator
from functools import partial

from pyrules.common.characters import recast
from pyrules.contracts.fight import MAX_FIGHTERS, Move
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import LIMIT
from pyrules.core.records import evolve
from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.model.character import Character


def moves(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the moves that gather a mob around this NPC, or split it."""
    if me.out or not me.is_template:
        return
    yield from _gathering(state, me)
    if me.mob > 1 and len(state.fighters) < MAX_FIGHTERS:
        sizes = {leaving: f"{me.mob - leaving} and {leaving}" for leaving in range(me.mob // 2, 0, -1)}
        yield Move("Split the mob", partial(_split, state, me), among=sizes, key="split")


def _gathering(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the move that gathers identical NPCs. If they have namesakes but none can join them, the move says why."""
    like = [] if me.used_consequences else _identical(state, me)
    gather = partial(_gather, state, me, like)
    if like:
        size = me.mob + sum(each.mob for each in like)
        yield Move(
            f"Gather into a mob of {size}",
            gather,
            "they give up their consequences" if me.consequences else "",
            key="gather",
        )
    elif any(_stem(each) == _stem(me) and not each.out for each in state.others(me)):
        yield Move("Gather into a mob", gather, _why_alone(state, me), affordable=False, key="gather")


def _why_alone(state: FightState, me: Fighter) -> str:
    if me.used_consequences:
        return "not with a consequence taken"
    if any(_figures(each) == _figures(me) and not each.out for each in state.others(me)):
        return "their like are acting, or have an aspect"
    return "none here has the same figures and wounds"


def _figures(fighter: Fighter) -> Character:
    return recast(fighter, Character, name="", mob=1)


def _stem(fighter: Fighter) -> str:
    return fighter.name.rstrip("0123456789").rstrip()


def _identical(state: FightState, me: Fighter) -> list[Fighter]:
    """Return the nameless NPCs who are identical to this one, in its zone, with no aspect and no turn under way."""
    like, room, own = [], LIMIT - me.mob, _figures(me)
    apart = {state.scene.acting, *(aspect.fighter for aspect in state.scene.aspects)}
    for each in state.others(me):
        if not each.out and each.id not in apart and each.mob <= room and _figures(each) == own:
            like.append(each)
            room -= each.mob
    return like


def _gather(state: FightState, me: Fighter, like: list[Fighter]) -> None:
    """[Base] A mob's members are nameless, so any free consequences are given up."""
    if not like:
        raise ImpossibleError(f"{me.name} cannot gather a mob: {_why_alone(state, me)}.")
    for each in like:
        del state.fighters[each.id]
    me = state.change(me, mob=me.mob + sum(each.mob for each in like), consequences=())
    state.say(f"{', '.join(each.name for each in like)} and {me.name} gather into a mob of {me.mob}")


def _split(state: FightState, me: Fighter, leaving: int) -> None:
    """Split the members at the back off as a new mob, which has had as much of the round as the old one."""
    number, taken = state.next_id(), {each.name for each in state.fighters.values()}
    stem = _stem(me)
    name = next(name for count in range(2, MAX_FIGHTERS + 2) if (name := f"{stem} {count}") not in taken)
    back = me.with_track(me.track._replace(boxes=me.track.others, mob=leaving))
    state.put(evolve(back, id=number, name=name, fallen=0, boosts=0, free_invokes=(), fate_points=0, fate_points_due=0))
    state.set(last_id=number)
    state.change(me, mob=me.mob - leaving)
    state.say(f"{leaving} of {me.name} split off, as {name}")
