"""Fate Core's aspects on the scene, zones and fighters, and the two actions that make and remove them."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import attrs

from pyrules.contracts.fight import FighterId
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Maybe, Whole
from pyrules.core.records import Record
from pyrules.core.text import fold
from pyrules.games.excommunicatis.rules.four_outcomes import STYLE_SHIFTS
from pyrules.games.excommunicatis.rules.invokes import grant_boost, grant_free_invokes

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, Table

MAX_ASPECTS = 50


@attrs.frozen(kw_only=True)
class Aspect(Record):
    """[Base] It is on a fighter, a zone, or else the whole scene."""

    fighter: FighterId = 0
    zone: Annotated[int | None, Maybe(Whole("Zone"))] = None


class Result(StrEnum):
    STYLE = "Success with style"
    SUCCESS = "Success"
    TIE = "Tie"
    FAILURE = "Failure"

    @classmethod
    def of(cls, shifts: int) -> "Result":
        if shifts > 0:
            return cls.STYLE if shifts >= STYLE_SHIFTS else cls.SUCCESS
        return cls.FAILURE if shifts else cls.TIE


def place_of(table: "Table", aspect: Aspect) -> str:
    if aspect.fighter in table.fighters:
        return table.fighters[aspect.fighter].name
    return "the scene" if aspect.zone is None else table.scene.zone_name(aspect.zone)


def in_play(table: "Table") -> list[Aspect]:
    """Those that were made in this fight, and then each fighter's own and their consequences."""
    standing = (each for each in table.fighters.values() if not each.out)
    own = (Aspect(name=name, fighter=each.id) for each in standing for name in each.own_aspects)
    return [*table.scene.aspects, *own]


def known(table: "Table", aspect: Aspect) -> Aspect | None:
    """The aspect of that name that is in that place already."""
    there = (each for each in in_play(table) if (each.fighter, each.zone) == (aspect.fighter, aspect.zone))
    return next((each for each in there if fold(each.name) == fold(aspect.name)), None)


def add(table: "Table", aspect: Aspect) -> None:
    if len(table.scene.aspects) >= MAX_ASPECTS:
        raise ImpossibleError(f"A fight holds at most {MAX_ASPECTS} aspects. Remove one first.")
    if known(table, aspect):
        raise ImpossibleError(f"{aspect.name} is on {place_of(table, aspect)} already.")
    table.set(aspects=(*table.scene.aspects, aspect))
    table.say(f"The aspect {aspect.name} is on {place_of(table, aspect)}")


def remove(table: "Table", aspect: Aspect) -> None:
    """Its free invokes go with it."""
    table.set(aspects=tuple(each for each in table.scene.aspects if each != aspect))
    table.say(f"The aspect {aspect.name} is gone")
    if all(each.name != aspect.name for each in in_play(table)):
        for each in list(table.fighters.values()):
            if aspect.name in each.free_invokes:
                table.change(each, free_invokes=tuple(name for name in each.free_invokes if name != aspect.name))


def clear_away(table: "Table") -> None:
    """[Base] Such aspects last for the scene. Those on a fighter leave with them."""
    if table.is_over:
        table.set(aspects=())
    for aspect in table.scene.aspects:
        if aspect.fighter and aspect.fighter not in table.fighters:
            remove(table, aspect)


def create_advantage(
    table: "Table", me: "Fighter", aspect: Aspect, result: Result, foe: "Fighter | None", *, risked: bool
) -> None:
    """[Base] A success earns a free invoke, and style two. A tie earns one on a known aspect, and else a boost.

    A failure on a known aspect gives the `foe` a free invoke on it. On a new one it does so only if that is `risked`,
    and otherwise makes nothing.
    """
    old, gainer = known(table, aspect), foe if result is Result.FAILURE else me
    if gainer is None or (result is Result.FAILURE and not (old or risked)):
        table.say("Nothing comes of it")
    elif result is Result.TIE and not old:
        grant_boost(table, me)
    else:
        if not old:
            add(table, aspect)
        grant_free_invokes(table, gainer, (old or aspect).name, with_style=result is Result.STYLE)


def overcome(table: "Table", me: "Fighter", aspect: Aspect | None, result: Result) -> None:
    """[Base] A tie succeeds at a minor cost, and style adds a boost."""
    if result is Result.TIE:
        table.say("It works, at a minor cost")
    if aspect and result is not Result.FAILURE:
        remove(table, aspect)
    if result is Result.STYLE:
        grant_boost(table, me)
