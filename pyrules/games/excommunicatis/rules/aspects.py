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
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState

MAX_ASPECTS = 50


@attrs.frozen(kw_only=True)
class Aspect(Record):
    """A situation aspect. [Base] It is on a fighter, a zone, or else the whole scene."""

    fighter: FighterId = 0
    zone: Annotated[int | None, Maybe(Whole("Zone"))] = None


class Result(StrEnum):
    """The four outcomes of a roll that is no attack."""

    STYLE = "Success with style"
    SUCCESS = "Success"
    TIE = "Tie"
    FAILURE = "Failure"

    @classmethod
    def of(cls, shifts: int) -> "Result":
        """Return the outcome for that many shifts."""
        if shifts > 0:
            return cls.STYLE if shifts >= STYLE_SHIFTS else cls.SUCCESS
        return cls.FAILURE if shifts else cls.TIE


def place_of(state: "FightState", aspect: Aspect) -> str:
    """Return the name of the fighter or place that the aspect is on."""
    if aspect.fighter in state.fighters:
        return state.fighters[aspect.fighter].name
    return "the scene" if aspect.zone is None else state.scene.zone_name(aspect.zone)


def in_play(state: "FightState") -> list[Aspect]:
    """Return the aspects that were made in this fight, and then each standing fighter's own and their consequences."""
    standing = (each for each in state.fighters.values() if not each.out)
    own = (Aspect(name=name, fighter=each.id) for each in standing for name in each.own_aspects)
    return [*state.scene.aspects, *own]


def known(state: "FightState", aspect: Aspect) -> Aspect | None:
    """Return the aspect of that name that is already in that place, or None."""
    there = (each for each in in_play(state) if (each.fighter, each.zone) == (aspect.fighter, aspect.zone))
    return next((each for each in there if fold(each.name) == fold(aspect.name)), None)


def add(state: "FightState", aspect: Aspect) -> None:
    """Put an aspect in play. Raises ImpossibleError if it is there already, or there is no room."""
    if len(state.scene.aspects) >= MAX_ASPECTS:
        raise ImpossibleError(f"A fight holds at most {MAX_ASPECTS} aspects. Remove one first.")
    if known(state, aspect):
        raise ImpossibleError(f"{aspect.name} is on {place_of(state, aspect)} already.")
    state.set(aspects=(*state.scene.aspects, aspect))
    state.say(f"The aspect {aspect.name} is on {place_of(state, aspect)}")


def remove(state: "FightState", aspect: Aspect) -> None:
    """Take an aspect out of play, with its free invokes."""
    state.set(aspects=tuple(each for each in state.scene.aspects if each != aspect))
    state.say(f"The aspect {aspect.name} is gone")
    if all(each.name != aspect.name for each in in_play(state)):
        for each in list(state.fighters.values()):
            if aspect.name in each.free_invokes:
                state.change(each, free_invokes=tuple(name for name in each.free_invokes if name != aspect.name))


def clear_away(state: "FightState") -> None:
    """Remove the aspects that have ended. [Base] They last for the scene, and those on a fighter leave with them."""
    if state.is_over:
        state.set(aspects=())
    for aspect in state.scene.aspects:
        if aspect.fighter and aspect.fighter not in state.fighters:
            remove(state, aspect)


def create_advantage(
    state: "FightState", me: "Fighter", aspect: Aspect, result: Result, foe: "Fighter | None", *, risked: bool
) -> None:
    """Carry out the result of a roll to create an advantage.

    [Base] A success earns a free invoke, and style two. A tie earns one on a known aspect, and else a boost. A failure
    on a known aspect gives the `foe` a free invoke on it. On a new one it does so only if that is `risked`, and
    otherwise makes nothing.
    """
    old, gainer = known(state, aspect), foe if result is Result.FAILURE else me
    if gainer is None or (result is Result.FAILURE and not (old or risked)):
        state.say("Nothing comes of it")
    elif result is Result.TIE and not old:
        grant_boost(state, me)
    else:
        if not old:
            add(state, aspect)
        grant_free_invokes(state, gainer, (old or aspect).name, with_style=result is Result.STYLE)


def defend_against_advantage(state: "FightState", defender: "Fighter", shifts: int) -> None:
    """Give a boost to a defender who beat an attempt to create an advantage with style.

    [Base] Rolling against an advantage is a defence, and rolling against an overcome is not.
    """
    if Result.of(-shifts) is Result.STYLE:
        grant_boost(state, defender)


def overcome(state: "FightState", me: "Fighter", aspect: Aspect | None, result: Result) -> None:
    """Carry out the result of a roll to overcome. [Base] A tie succeeds at a minor cost, and style adds a boost."""
    if result is Result.TIE:
        state.say("It works, at a minor cost")
    if aspect and result is not Result.FAILURE:
        remove(state, aspect)
    if result is Result.STYLE:
        grant_boost(state, me)
